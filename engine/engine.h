// The engine: the root probe inside the tables, and a search beyond them.
#pragma once

#include <chrono>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>

#include "engine/situation.h"
#include "probe/lookup/tablebase.h"
#include "probe/root/root.h"

namespace awari {

inline constexpr int kWeakestLevel = 1;    // a child can beat it
inline constexpr int kStrongestLevel = 5;  // the only one that uses the tables

// How long the root probe may take, whatever the limits, to keep a win or a draw. It mostly needs
// less than a millisecond.
inline constexpr std::chrono::milliseconds kUsualOvertime{1000};

class TranspositionTable;

// The search ends at the first limit that it meets, or as soon as it has nothing left to learn.
// There is a move to play however short the limits are.
struct SearchLimits {
  Budget budget;
  std::optional<int> depth;
  std::optional<Deadline> probe_deadline;  // of the root probe, in place of a part of the time
  std::chrono::nanoseconds overtime = kUsualOvertime;
  PitSet pits = kAllPits;  // the moves to choose from; at least one must be legal
  // Called on the calling thread after each depth, with the analysis so far.
  std::function<void(const Analysis&)> on_depth;
};

struct EngineOptions {
  int threads = 1;
  std::size_t hash_bytes = std::size_t{16} << 20;  // taken at the first search
  std::uint64_t seed = 0;                          // of the lower levels' mistakes
};

// One call at a time; any number of engines may share a Tablebase, which must outlive them. Calls
// throw the Error of a damaged table.
class Engine {
 public:
  explicit Engine(const Tablebase& tables, const EngineOptions& options = {});
  ~Engine();
  Engine(const Engine&) = delete;
  Engine& operator=(const Engine&) = delete;

  // For answers: shares the time between proving bounds on every move and choosing the best.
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
  TranspositionTable& Hash();

  const Tablebase& tables_;
  EngineOptions options_;
  std::unique_ptr<TranspositionTable> hash_;
  std::uint64_t table_changes_ = 0;  // when the hash was last used
};

// Analyse without any search beyond the root probe's: the tables' bounds and estimates, and the
// evaluation's guess where there is no table. Thread-safe.
Analysis LookUp(const Tablebase& tables, const Situation& situation,
                const RootOptions& options = {});

}  // namespace awari
