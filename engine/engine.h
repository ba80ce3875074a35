// The engine. Every call goes the same way: it probes the tables, proves what they leave open,
// estimates what is still open then, and selects a move.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "engine/limits.h"
#include "engine/selection/handicap.h"
#include "engine/situation.h"
#include "probe/lookup/tablebase.h"

namespace awari {

class ClaimProver;
class TranspositionTable;

struct EngineOptions {
  int threads = 1;
  // For estimates, taken at the first search. Proofs take theirs from the budget, as they grow.
  std::size_t hash_bytes = std::size_t{16} << 20;
  std::uint64_t seed = 0;  // of the lower levels' mistakes
};

// One call at a time; any number of engines may share a Tablebase, which must outlive them. Calls
// throw the Error of a damaged table.
class Engine {
 public:
  explicit Engine(const Tablebase& tables, const EngineOptions& options = {});
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  // For answers: proves what the aim asks for, as far as that looks within reach.
  Analysis Analyse(const Situation& situation, const SearchLimits& limits);

  // For games: spends the time on the choice alone, so only the first move's numbers mean much.
  // Throws Error(kBadInput) for a level that does not exist.
  Analysis Choose(const Situation& situation, const SearchLimits& limits,
                  int level = kStrongestLevel);

  // Loads the resident tables and takes the memory now, and not out of the first search's time.
  void Prepare();

  // Drops what earlier searches have learnt.
  void Forget();

 private:
  class Task;

  void FollowTables();
  TranspositionTable& Hash();
  ClaimProver& ProverWithin(std::size_t bytes);

  const Tablebase& tables_;
  EngineOptions options_;
  std::unique_ptr<TranspositionTable> hash_;
  std::unique_ptr<ClaimProver> prover_;
  std::uint64_t table_changes_ = 0;  // when they were last used
};

// Analyse without any search beyond the root probe's: the tables' bounds and estimates, and the
// evaluation's guess where there is no table. Thread-safe.
Analysis LookUp(const Tablebase& tables, const Situation& situation,
                const RootOptions& options = {});

}  // namespace awari
