#include <algorithm>
#include <map>
#include <string>
#include <vector>

#include "awari/error.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/quantities.h"
#include "cli/shared_options.h"
#include "cli/table_json.h"
#include "db/folder.h"
#include "db/table_check.h"
#include "engine/report/json.h"
#include "game/rule_names.h"
#include "solver/runtime/machine.h"
#include "solver/runtime/workers.h"

namespace awari {
namespace {

// Of the boards whose opponent has an empty pit: no move leads to any of the others.
struct ExactCount {
  std::uint64_t boards = 0;
  std::uint64_t exact = 0;
};

ExactCount CountExact(const TableReader& table) {
  constexpr std::uint64_t kChunk = 1 << 20;
  const int stones = table.Header().id.stones;
  ExactCount count;
  BlockDecoder decoder;
  std::vector<std::int8_t> lower;
  std::vector<std::int8_t> upper;
  for (int split = 0; split <= stones; ++split) {
    std::vector<bool> counted;  // by column
    Half opponent = HalfAt(stones - split, 0);
    do counted.push_back(HasEmptyPit(opponent));
    while (NextHalf(opponent));
    std::size_t column = 0;
    for (std::uint64_t first = 0; first < SplitSize(stones, split); first += kChunk) {
      lower.resize(std::min(kChunk, SplitSize(stones, split) - first));
      upper.resize(lower.size());
      SplitReader(table, Plane::kLower, split, decoder).Read(first, lower);
      SplitReader(table, Plane::kUpper, split, decoder).Read(first, upper);
      for (std::size_t at = 0; at < lower.size(); ++at) {
        count.boards += counted[column] ? 1 : 0;
        count.exact += counted[column] && lower[at] == upper[at] ? 1 : 0;
        if (++column == counted.size()) column = 0;
      }
    }
  }
  return count;
}

struct TableStats {
  std::filesystem::path file;
  TableHeader header;  // with --digest, it has every hash
  std::optional<ExactCount> count;
};

bool ReadsValues(const Arguments& arguments, Rules rules) {
  return arguments.Has("digest") || (arguments.Has("exact") && rules == Rules::kOware);
}

TableStats GatherStats(const Arguments& arguments, const TableReader& table) {
  TableStats stats{table.Path(), table.Header()};
  if (stats.header.GetForm() == Form::kPacked) return stats;
  if (arguments.Has("digest")) {
    const Workers workers(ThreadsWithinAddressSpace());
    stats.header.fingerprint = FingerprintOf(table, RunnerOn(workers));
    for (PlaneSummary& summary : stats.header.planes)
      summary.digest = DigestOf(table, summary.plane);
  }
  if (arguments.Has("exact") && stats.header.id.rules == Rules::kOware)
    stats.count = CountExact(table);
  return stats;
}

void DrawHistogram(TableId id, const PlaneSummary& summary) {
  constexpr double kBarWidth = 50;
  const bool estimate = id.rules == Rules::kOware && summary.plane == Plane::kValue;
  Print("\n{} {}: boards by {}{}\n", RulesName(id.rules), id.stones,
        estimate ? "even-split estimate" : PlaneName(summary.plane),
        summary.plane == Plane::kValue ? "" : " bound");
  if (summary.digest) Print("SHA-256 {}\n", ToHex(*summary.digest));
  const std::uint64_t most = std::max<std::uint64_t>(1, std::ranges::max(summary.histogram));
  for (int value = id.stones; value >= -id.stones; --value) {
    const std::uint64_t boards = summary.histogram[value + kMaxStones];
    if (boards == 0) continue;
    const std::string bar(static_cast<std::size_t>(kBarWidth * boards / most), '#');
    Print("{:>4} {:>15} {:6.2f}% {}\n", value, FormatCount(boards),
          100.0 * boards / BoardCount(id.stones), bar.empty() ? "." : bar);
  }
}

void PrintTables(const std::vector<TableStats>& tables) {
  const auto start_of = [](const std::optional<Digest>& hash) {
    return hash ? ToHex(*hash).substr(0, 16) : "-";
  };
  const auto digest_of = [](const TableStats& table) { return table.header.planes.front().digest; };
  const bool digests =
      std::ranges::any_of(tables, [&](const auto& table) { return digest_of(table).has_value(); });
  const auto hashes = [&](const std::string& fingerprint, const std::string& digest) {
    return digests ? fmt::format("{:<16}  {}", fingerprint, digest) : fingerprint;
  };
  Print("{:<6} {:>6} {:>16} {:>10} {:>10} {:>6}  {}\n", "Rules", "Stones", "Boards", "Size",
        "Bits/board", "Format", hashes("Fingerprint", "Digest"));
  std::map<Rules, const TableHeader*> largest;
  std::uint64_t bytes = 0;
  for (const TableStats& table : tables) {
    const TableHeader& header = table.header;
    const std::uint64_t boards = BoardCount(header.id.stones);
    Print("{:<6} {:>6} {:>16} {:>10} {:>10.2f} {:>6}  {}", RulesName(header.id.rules),
          header.id.stones, FormatCount(boards), FormatBytes(header.file_bytes),
          8.0 * header.file_bytes / boards,
          header.GetForm() == Form::kPacked ? "packed" : std::to_string(header.format),
          hashes(start_of(header.fingerprint), start_of(digest_of(table))));
    if (table.count)
      Print("  bounds meet on {:.1f}%", 100.0 * table.count->exact / table.count->boards);
    Print("\n");
    const TableHeader*& drawn = largest[header.id.rules];
    if (drawn == nullptr || drawn->id != header.id) drawn = &header;
    bytes += header.file_bytes;
  }
  Print("{} in {}\n", FormatBytes(bytes), tables.front().file.parent_path().string());
  for (const auto& [rules, header] : largest) {
    for (const PlaneSummary& summary : header->planes) DrawHistogram(header->id, summary);
  }
}

void PrintTablesAsJson(const std::vector<TableStats>& tables) {
  auto list = nlohmann::ordered_json::array();
  for (const auto& [file, header, count] : tables) {
    list.push_back(TableJson(file, header));
    if (count) list.back()["with_empty_pit"] = {{"boards", count->boards}, {"exact", count->exact}};
  }
  Print("{}\n", JsonText({{"tables", list}}));
}

ExitStatus RunStats(const Arguments& arguments) {
  const std::filesystem::path folder = FolderToRead(arguments);
  const std::optional<int> stones = arguments.Count("stones", 0, kMaxStones);
  std::vector<TableFile> files;
  for (const Rules rules : RulesToInspect(arguments)) {
    for (const TableFile& file : ListTables(folder, rules)) {
      if (!stones || file.id.stones == *stones) files.push_back(file);
    }
  }

  ExitStatus status = ExitStatus::kDone;
  const auto fail = [&](const Error& error) {
    Note(fmt::format("awari: {}", error.what()));
    status = ExitStatus::kFailed;
  };
  std::vector<TableStats> tables;
  for (const TableFile& file : files) {
    try {
      tables.push_back(GatherStats(arguments, TableReader(file)));
    } catch (const Error& error) {
      fail(error);
    }
    if (file.form == Form::kPacked && ReadsValues(arguments, file.id.rules) &&
        !HasTable(folder, file.id)) {
      fail(MissingTableError(folder, file.id));
    }
  }
  if (files.empty() && stones) {
    fail(MissingTableError(folder, {ChosenRules(arguments), *stones}));
  } else if (files.empty()) {
    Note(NoTablesMessage(arguments, folder));
  }
  if (arguments.Has("json")) {
    PrintTablesAsJson(tables);
  } else if (!tables.empty()) {
    PrintTables(tables);
  }
  return status;
}

}  // namespace

Command StatsCommand() {
  return {
      .name = "stats",
      .summary = "List the tables, with their sizes, hashes and counts of values",
      .description =
          "Lists the folder's tables from their headers and draws the histogram of the largest.\n"
          "Without --stones or a choice of rules, it lists those of every rule set.",
      .options = {{"stones", "N", "only the table of N stones"},
                  {"digest", "",
                   "also read the tables, to compute the digest or the fingerprint that a file "
                   "does not carry"},
                  {"exact", "",
                   "also read the oware bounds, and count where they meet among the boards whose "
                   "opponent has an empty pit"},
                  {"json", "", "write JSON, with every table's histogram"}},
      .examples = {"awari stats", "awari stats --stones 12 --json",
                   "awari stats --rules oware --exact"},
      .run = RunStats,
  };
}

}  // namespace awari
