// Awari endgame tables for C++. board.h shows the order of the pits, and bounds.h what a value is.
//
// Failures throw Error: kBadInput for a board of more than 48 stones and, from any call that reads
// tables, kDamagedTable, kNewerFormat or kSystem. The database stays usable after each of them. A
// missing table is no failure but an empty answer.
//
// A table may be plain or packed. A packed one is never resident, and relies on the smaller tables:
// where it needs one that is missing the bounds are wider, and one with other values is
// kDamagedTable.
//
// A table that is deleted or built again is noticed by Probe and ProbeWindow within 10 ms, and by
// the other calls at once. ProbeResident and ProbeCached never look: they go by the last ProbeRoot
// or CoveredStones.
//
// Every const call may be made from any number of threads at once. There is no global state.
#pragma once

#include <atomic>
#include <chrono>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "awari/board.h"
#include "awari/bounds.h"
#include "awari/counters.h"
#include "awari/error.h"
#include "awari/rules.h"

namespace awari {

class Tablebase;

struct DatabaseOptions {
  Rules rules = Rules::kAwari;
  // As many of the smallest tables as fit are kept whole in memory: a byte a board, or three under
  // oware.
  std::uint64_t resident_bytes = 0;
  // Expands those on opening, not on first use.
  bool preload = false;
  // For blocks of the other tables. Taken only as the cache fills.
  std::uint64_t cache_bytes = std::uint64_t{64} << 20;
};

struct Successor {
  int pit = 0;  // 0 to 5
  int captured = 0;
  Board next;  // as the next player sees it
};

// The legal moves in pit order. Without any, the game is over and each player takes their own row.
[[gnu::visibility("default")]] std::vector<Successor> Successors(Rules rules, const Board& board);

struct RootLimits {
  std::optional<std::chrono::milliseconds> time;
  const std::atomic<bool>* stop = nullptr;  // another thread sets it to have the answer now
};

struct RootAnswer {
  struct Choice : Successor {
    Bounds bounds;  // for the player who makes the move, with what it captures
  };

  Bounds bounds;
  std::vector<Choice> moves;  // every legal move, best first
  // Whether playing the first move, again and again from a fresh call, collects `bounds.lower`
  // against any defence. False if the time ran out first, or a missing table hides the way.
  bool progress = false;
  // The stones of a table that was needed and is not there. The bounds are then wider, but proved.
  std::optional<int> missing;
};

struct DistanceAnswer {
  Bounds bounds;
  // The plies until the side that is ahead captures, ends the game or betters its value, against
  // the longest defence. Empty unless the value is exact and not 0, or if the time ran out first.
  std::optional<int> distance;
  // The stones of a table that was needed and is not there. A shorter way may lead through it.
  std::optional<int> missing;
};

// The tables of one rule set in one folder.
class [[gnu::visibility("default")]] Database {
 public:
  // The folder must exist (kBadInput). It may be empty: tables built later are found.
  explicit Database(const std::filesystem::path& folder, const DatabaseOptions& options = {});
  ~Database();
  Database(const Database&) = delete;
  Database& operator=(const Database&) = delete;

  // The largest n such that the folder has all tables of 0 to n stones, or -1. Reads no table.
  // The full game counts as 48, though it has no table 47: no capture takes a single stone.
  int CoveredStones() const;
  // The same for the tables that are in memory now.
  int ResidentStones() const noexcept;

  // The bounds of a board that has no history since the last capture.
  std::optional<Bounds> Probe(const Board& board) const;

  // The same for a search loop: it never locks, allocates or reads the disk. Empty unless the
  // board's table is in memory already, and so for an impossible board too.
  std::optional<Bounds> ProbeResident(const Board& board) const noexcept;

  // The same, but it also answers from the cache, which Probe fills. It never locks,
  // allocates or reads the disk either.
  std::optional<Bounds> ProbeCached(const Board& board) const noexcept;

  // For a search that needs the value only if it lies strictly between alpha and beta. It reads no
  // more than shows that lower >= beta or upper <= alpha, so the bounds may be wider than Probe's,
  // under any rules. If neither holds they are the same. "At least 3?" is the window 2, 3. It is
  // kBadInput unless alpha < beta.
  std::optional<Bounds> ProbeWindow(const Board& board, int alpha, int beta) const;

  // Probe and ProbeWindow, with the table that is missing if one is.
  Finding Find(const Board& board) const;
  Finding Find(const Board& board, int alpha, int beta) const;

  // The same as Probe for each board, with every block of a plain table decoded once.
  std::vector<std::optional<Bounds>> ProbeBatch(std::span<const Board> boards) const;

  // Ranks the moves of a game in progress, and finds one that keeps the value and makes progress.
  // `history` holds the boards that came before, oldest first, each as its own mover saw it; those
  // before the last capture may be left out. It is kBadInput if they do not lead to `board` by
  // legal moves, or if `board` repeats a position, since the game is then over.
  RootAnswer ProbeRoot(const Board& board, std::span<const Board> history = {},
                       const RootLimits& limits = {}) const;

  // Takes the same as ProbeRoot, and often longer. ProbeRoot's first move is on that way.
  DistanceAnswer ProbeDistance(const Board& board, std::span<const Board> history = {},
                               const RootLimits& limits = {}) const;

  CacheCounters Counters() const noexcept;

  // The message for a missing table of that many stones: the file, and its remedy.
  Error MissingTable(int stones) const;

 private:
  std::unique_ptr<const Tablebase> tables_;
};

}  // namespace awari
