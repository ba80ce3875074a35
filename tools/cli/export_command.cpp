#include <unistd.h>

#include <span>
#include <string>

#include "awari/error.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/quantities.h"
#include "cli/shared_options.h"
#include "db/folder.h"
#include "db/table_stream.h"
#include "game/rule_names.h"
#include "solver/build/on_demand_tables.h"

namespace awari {
namespace {

void WriteValues(std::span<const std::int8_t> values) {
  WriteOutput({reinterpret_cast<const char*>(values.data()), values.size()});
}

ExitStatus RunExport(const Arguments& arguments) {
  const TableId id{ChosenRules(arguments), arguments.RequiredCount("stones", 0, kMaxStones)};
  const Plane asked = ChoosePlane(id.rules, arguments.Text("plane"));
  const Plane plane = StoredPlane(id.rules, asked);
  const std::filesystem::path folder = FolderToRead(arguments);
  if (isatty(STDOUT_FILENO) != 0) {
    throw Error(ErrorCode::kBadInput,
                "the output is raw bytes, not for a terminal. Send it to a file or a program.");
  }
  if (!HasTable(folder, id) && id.stones <= kMaxSmallStones) {
    WriteValues((*OnDemandTables().Get(id))[plane]);
  } else {
    StreamPlane(TableReader(folder, id), plane, WriteValues);
  }
  Note(fmt::format("Rules: {}. Wrote the {} plane of {} boards with {} stones.",
                   RulesName(id.rules), PlaneName(asked), FormatCount(BoardCount(id.stones)),
                   id.stones));
  return ExitStatus::kDone;
}

}  // namespace

Command ExportCommand() {
  return {
      .name = "export",
      .summary = "Write a table as raw bytes",
      .description =
          "Writes one signed byte a board, in ascending lexicographic order of the twelve pits, "
          "the\nmover's first. Its SHA-256 is the digest that 'awari stats --digest' shows.",
      .options = {{"stones", "N", "the table of N stones"},
                  {"plane", "PLANE",
                   "value, lower or upper. oware needs it, and its value is only an estimate"}},
      .examples = {"awari export --stones 12 | sha256sum",
                   "awari export --rules oware --stones 12 --plane lower > lower.bin"},
      .run = RunExport,
  };
}

}  // namespace awari
