#include "cli/arguments.h"

#include <fmt/format.h>

#include <boost/program_options.hpp>
#include <limits>
#include <sstream>

#include "awari/error.h"
#include "cli/quantities.h"
#include "game/text.h"

namespace awari {
namespace {

namespace po = boost::program_options;

po::options_description ToDescription(std::span<const Option> options) {
  po::options_description description(/*line_length=*/100);
  for (const Option& option : options) {
    const std::string name(option.name);
    const std::string help(option.help);
    if (option.value.empty()) {
      description.add_options()(name.c_str(), help.c_str());
    } else {
      description.add_options()(name.c_str(),
                                po::value<std::string>()->value_name(std::string(option.value)),
                                help.c_str());
    }
  }
  return description;
}

std::string Dashed(std::string_view name) { return fmt::format("--{}", name); }

}  // namespace

Arguments::Arguments(const std::vector<std::string>& words, std::span<const Option> options) {
  // No abbreviations, which a new option would break, and no short options, so that "-1" reaches
  // the reader of positions and is refused as the negative number that it is.
  constexpr int kStyle = po::command_line_style::allow_long |
                         po::command_line_style::long_allow_adjacent |
                         po::command_line_style::long_allow_next;
  const po::options_description description = ToDescription(options);
  try {
    const auto parsed = po::command_line_parser(words).options(description).style(kStyle).run();
    for (const po::option& option : parsed.options) {
      const std::string value = option.value.empty() ? "" : option.value.front();
      if (option.string_key.empty()) {
        operands_.push_back(value);
      } else if (value.starts_with("--")) {
        throw po::error(Dashed(option.string_key) + " needs a value");
      } else if (!values_.emplace(option.string_key, value).second) {
        throw po::error(Dashed(option.string_key) + " is given twice");
      }
    }
  } catch (const po::error& error) {
    throw Error(ErrorCode::kBadInput, Printable(error.what()) + ". See --help.");
  }
}

std::optional<std::string> Arguments::Text(std::string_view name) const {
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<int> Arguments::Count(std::string_view name, int least, int most) const {
  const auto text = Text(name);
  if (!text) return {};
  return static_cast<int>(ParseCount(Dashed(name), *text, least, most));
}

int Arguments::RequiredCount(std::string_view name, int least, int most) const {
  if (const auto count = Count(name, least, most)) return *count;
  throw Error(ErrorCode::kBadInput,
              fmt::format("--{} is missing. Give a number from {} to {}.", name, least, most));
}

std::optional<std::uint64_t> Arguments::LargeCount(std::string_view name) const {
  const auto text = Text(name);
  if (!text) return {};
  return ParseCount(Dashed(name), *text, 0, std::numeric_limits<std::uint64_t>::max());
}

std::optional<std::uint64_t> Arguments::Bytes(std::string_view name) const {
  const auto text = Text(name);
  return text ? std::optional(ParseBytes(Dashed(name), *text)) : std::nullopt;
}

std::optional<std::chrono::milliseconds> Arguments::Time(std::string_view name) const {
  const auto text = Text(name);
  return text ? std::optional(ParseTime(Dashed(name), *text)) : std::nullopt;
}

std::string DescribeOptions(std::span<const Option> options) {
  std::ostringstream table;
  table << ToDescription(options);
  return table.str();
}

}  // namespace awari
