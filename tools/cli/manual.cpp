#include "cli/manual.h"

#include <fmt/format.h>

#include "cli/shared_options.h"

namespace awari {
namespace {

constexpr std::string_view kManualEnd = R"(.SH ENVIRONMENT
.TP
.B AWARI_DB
The folder of tables. Without it and \fB\-\-db\fR, that is \fIawari\fR under \fB$XDG_DATA_HOME\fR or
\fI~/.local/share\fR.
.TP
.B AWARI_RULES
The rules, where neither \fB\-\-rules\fR nor the input settles them.
.SH EXIT STATUS
0 when done; 1 on a failure, such as a damaged table, a full disk or too little memory; 2 for bad
arguments or input. Results go to standard output, and progress and errors to standard error.
.SH SEE ALSO
The rules, the notations, the file format and the library are described in \fIshare/doc/awari\fR
under the prefix that the program is installed in.)";

// As text, whatever roff would make of its characters.
std::string Roff(std::string_view text) {
  std::string escaped;
  for (const char c : text) {
    if (c == '.' && (escaped.empty() || escaped.back() == '\n')) escaped += "\\&";
    escaped += c == '\\' ? "\\e" : c == '-' ? "\\-" : c == '\'' ? "\\(aq" : std::string(1, c);
  }
  return escaped;
}

std::string ManualOptions(std::span<const Option> options) {
  std::string page;
  for (const Option& option : options) {
    page += fmt::format(".TP\n\\fB\\-\\-{}\\fR \\fI{}\\fR\n{}\n", Roff(option.name),
                        Roff(option.value), Roff(option.help));
  }
  return page;
}

}  // namespace

std::string ManualPage(std::string_view program, std::span<const Command> commands) {
  std::string page = fmt::format(
      ".TH AWARI 1 \"\" \"{0} {1}\"\n.SH NAME\n{0} \\- {2}\n.SH SYNOPSIS\n"
      "\\fB{0}\\fR \\fICOMMAND\\fR [\\fIOPTIONS\\fR]\n.SH OPTIONS\nEvery command takes these.\n{3}"
      ".SH COMMANDS\n",
      Roff(program), AWARI_VERSION, AWARI_DESCRIPTION, ManualOptions(kSharedOptions));
  for (const Command& command : commands) {
    page += fmt::format(".SS \"{} {}\"\n{}.\n.PP\n{}\n{}.PP\n.EX\n", command.name,
                        Roff(command.operands), Roff(command.summary), Roff(command.description),
                        ManualOptions(command.options));
    for (const std::string_view example : command.examples) page += Roff(example) + '\n';
    page += ".EE\n";
  }
  return page += kManualEnd;
}

}  // namespace awari
