#include <algorithm>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "awari/error.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/quantities.h"
#include "cli/shared_options.h"
#include "db/folder.h"
#include "db/table_check.h"
#include "db/table_stream.h"
#include "game/rule_names.h"
#include "probe/lookup/tablebase.h"
#include "solver/build/plan.h"
#include "solver/runtime/machine.h"
#include "solver/runtime/workers.h"
#include "verify/prover.h"
#include "verify/spot_check.h"

namespace awari {
namespace {

struct VerifyOptions {
  std::filesystem::path folder;
  std::optional<int> stones;
  bool prove = false;
  int threads = 1;
  std::uint64_t samples = 0;
  std::uint64_t seed = 0;
};

// With --stones, those that must be there too.
std::vector<TableId> TablesToVerify(const VerifyOptions& options, Rules rules) {
  std::set<TableId> ids;
  for (const TableFile& file : ListTables(options.folder, rules)) {
    if (file.id.stones <= options.stones.value_or(kMaxStones)) ids.insert(file.id);
  }
  for (const TableId id : TablesUpTo(rules, options.stones.value_or(-1))) ids.insert(id);
  return {ids.begin(), ids.end()};
}

void NoteGaps(const Arguments& arguments, const std::filesystem::path& folder, TableId largest) {
  for (const TableId id : TablesUpTo(largest.rules, largest.stones)) {
    if (FindTable(folder, id)) continue;
    Note(fmt::format("{}: missing, though a larger table is there. '{}' builds it.",
                     TablePath(folder, id).string(),
                     BuildCommandLine(arguments, id.rules, id.stones)));
  }
}

void AnnounceProof(const Arguments& arguments, const std::filesystem::path& folder,
                   const std::vector<TableId>& ids) {
  for (auto id = ids.rbegin(); id != ids.rend(); ++id) {
    if (!HasTable(folder, *id) && HasTable(folder, *id, Form::kPacked))
      throw MissingTableError(folder, *id);
  }
  const TableId largest = ids.back();
  const std::uint64_t need = ProofMemory(largest);
  const std::uint64_t limit = arguments.Bytes("memory").value_or(AvailableMemory());
  const std::string statement =
      fmt::format("Proving the {} tables of up to {} stones needs {}", RulesName(largest.rules),
                  largest.stones, FormatBytes(need));
  if (need > limit) {
    throw Error(ErrorCode::kOutOfMemory,
                fmt::format("{} of memory, and {} is available. Prove fewer with --stones, or "
                            "spot-check them all with --sample.",
                            statement, FormatBytes(limit)));
  }
  Note(statement + " of memory.");
}

// Verifies the tables of one rule set, smallest first.
class Verifier {
 public:
  Verifier(const VerifyOptions& options, Rules rules)
      : options_(options),
        workers_(options.threads),
        fingerprints_(RunnerOn(workers_)),
        prover_(options.threads),
        tables_({.folder = options.folder, .rules = rules}) {}

  // Says what was shown of the table, or throws.
  std::string Verify(TableId id) {
    const std::optional<TableFile> file = FindTable(options_.folder, id);
    if (!file) throw MissingTableError(options_.folder, id);
    const TableReader table(*file);
    CheckTable(table, RunnerOn(workers_));
    sound_.emplace(id.stones, *file);
    CheckSources(table);
    std::string shown = file->form == Form::kPacked ? "ok, packed" : "ok";
    if (file->form == Form::kPlain && HasTable(options_.folder, id, Form::kPacked)) {
      const TableReader packed(FileIn(options_.folder, id, Form::kPacked));
      CheckTable(packed, RunnerOn(workers_));
      fingerprints_.RequireSameValues(packed, table);
      CheckSources(packed);
      shown += ", plain and packed";
    }
    if (options_.samples > 0) {
      Reject(table, Sample(table));
      shown += fmt::format(", {} boards agree with their moves",
                           FormatCount(std::min(options_.samples, BoardCount(id.stones))));
    }
    if (options_.prove) {
      Reject(table, prover_.Prove(LoadTable(table)));
      shown += ", proved";
    }
    return shown;
  }

 private:
  // A plain table holds its values without them, but a packed one does not.
  void CheckSources(const TableReader& table) {
    for (const auto& [stones, fingerprint] : table.Header().sources) {
      const TableId id{table.Header().id.rules, stones};
      if (sound_.contains(stones)) {
        fingerprints_.RequireBuiltFrom(table, TableReader(sound_.at(stones)));
      } else if (table.Header().GetForm() == Form::kPacked && !FindTable(options_.folder, id)) {
        throw MissingTableError(options_.folder, id);
      }
    }
  }

  static void Reject(const TableReader& table, const std::optional<Flaw>& flaw) {
    if (!flaw) return;
    // Its checksums hold, so a repair would find nothing to do.
    throw Error(ErrorCode::kDamagedTable,
                fmt::format("{}: wrong: {}. Delete it and the larger tables, and build them again.",
                            table.Path().string(), Describe(*flaw)));
  }

  std::optional<Flaw> Sample(const TableReader& table) const {
    const auto lookup = [&](Plane plane, const Board& board) {
      const std::optional<int> value = plane == Plane::kLower   ? tables_.ProbeLower(board)
                                       : plane == Plane::kUpper ? tables_.ProbeUpper(board)
                                                                : tables_.ProbeEstimate(board);
      if (!value)
        throw MissingTableError(options_.folder, {tables_.GetRules(), tables_.MissingFor(board)});
      return *value;
    };
    return SpotCheck(table.Header().id, lookup, options_.samples, options_.seed);
  }

  const VerifyOptions& options_;
  Workers workers_;
  Fingerprints fingerprints_;
  std::map<int, TableFile> sound_;  // by stones, those that have passed CheckTable
  Prover prover_;
  Tablebase tables_;
};

VerifyOptions ReadVerifyOptions(const Arguments& arguments) {
  constexpr int kMaxThreads = 4096;
  if (arguments.LargeCount("sample") == 0) {
    throw Error(ErrorCode::kBadInput, "--sample 0 would check nothing. Try --sample 10000.");
  }
  return {
      .folder = FolderToRead(arguments),
      .stones = arguments.Count("stones", 0, kMaxStones),
      .prove = arguments.Has("prove"),
      .threads = arguments.Count("threads", 1, kMaxThreads).value_or(ThreadsWithinAddressSpace()),
      .samples = arguments.LargeCount("sample").value_or(0),
      .seed = arguments.LargeCount("seed").value_or(0)};
}

ExitStatus RunVerify(const Arguments& arguments) {
  const VerifyOptions options = ReadVerifyOptions(arguments);
  std::vector<std::vector<TableId>> rule_sets;
  for (const Rules rules : RulesToInspect(arguments)) {
    std::vector<TableId> ids = TablesToVerify(options, rules);
    if (ids.empty()) continue;
    if (!options.stones) NoteGaps(arguments, options.folder, ids.back());
    if (options.prove) AnnounceProof(arguments, options.folder, ids);
    rule_sets.push_back(std::move(ids));
  }
  if (rule_sets.empty()) {
    throw Error(ErrorCode::kMissingTable, NoTablesMessage(arguments, options.folder));
  }

  int tables = 0;
  int failed = 0;
  for (const std::vector<TableId>& ids : rule_sets) {
    Verifier verifier(options, ids.front().rules);
    for (const TableId id : ids) {
      const std::string name = fmt::format("{} {:>2}", RulesName(id.rules), id.stones);
      ++tables;
      try {
        Print("{}: {}\n", name, verifier.Verify(id));
      } catch (const Error& error) {
        Print("{}: FAILED\n", name);
        Note(fmt::format("awari: {}", error.what()));
        ++failed;
      }
      FlushOutput();
    }
  }
  Print("{} of {} tables passed.\n", tables - failed, tables);
  return failed == 0 ? ExitStatus::kDone : ExitStatus::kFailed;
}

}  // namespace

Command VerifyCommand() {
  return {
      .name = "verify",
      .summary = "Check every byte of the tables, and prove their values if asked",
      .description =
          "Reads each table whole, in little memory, and holds it against its checksums, its hash\n"
          "and the smaller tables that it was built from. Without --stones or a choice of rules, "
          "it\n"
          "takes those of every rule set.",
      .options = {{"stones", "N", "the tables of 0 to N stones, which must all be there"},
                  {"prove", "", "also prove every value by the plain rules, in memory"},
                  {"sample", "N", "also check N random boards of each table by the plain rules"},
                  {"seed", "S", "for --sample (default: 0)"},
                  {"threads", "T", "threads to use (default: all that are available)"},
                  {"memory", "SIZE", "the most that --prove may use (default: what is free)"}},
      .examples = {"awari verify", "awari verify --stones 20 --prove",
                   "awari verify --sample 10000"},
      .run = RunVerify,
  };
}

}  // namespace awari
