// Reads the value of a board from a packed table.
//
// A stored board is worth what its rank says or, at rank 0, what its best capture is if that is
// more. Any other board is worth its best move. Each leads to further lookups, so this is an
// alpha-beta search; it ends, since every third move at the latest is a capture.
#pragma once

#include <bitset>
#include <optional>

#include "game/moves.h"
#include "probe/lookup/known_tables.h"
#include "probe/lookup/resident_tables.h"

namespace awari {

// What is proved of one plane's number.
struct Interval {
  int lower;
  int upper;

  bool Exact() const { return lower == upper; }
};

// The work of one probe.
class PackedSearch {
 public:
  struct Shelves {
    FolderWatch& watch;
    FolderReader& reader;
    ResidentTables& resident;
    KnownTables& known;
  };
  enum class Reach : std::uint8_t {
    kFiles,
    kMemory,  // which never locks, allocates or throws; what is not there counts as missing
  };

  PackedSearch(Shelves shelves, Rules rules, Reach reach)
      : shelves_(shelves), rules_(rules), reach_(reach) {}

  // Exact, or at or beyond an end of the window, unless a table is missing. Throws the Error of a
  // table that is damaged, or is not one that a larger was packed with.
  Interval Number(Plane plane, const Board& board, int alpha, int beta) {
    return Enter(StoredPlane(rules_, plane), board, alpha, beta, nullptr);
  }
  Interval Number(Plane plane, const Board& board) {
    return Number(plane, board, -board.Stones() - 1, board.Stones() + 1);
  }
  // As Tablebase::Find, but the bounds are there even if the board's own table is not.
  Bounds Find(const Board& board, int alpha, int beta);

  // The largest table that was wanted and is not there.
  std::optional<int> Missing() const { return missing_; }
  // Whether that may only be because a file was replaced during the search.
  bool MetAChange() const { return met_a_change_; }

 private:
  // `user` is the packed table from which a capture has led to the board, if any.
  Interval Enter(Plane plane, const Board& board, int alpha, int beta, const KnownTable* user);
  Interval Search(const KnownTable& table, Plane plane, const Board& board, int alpha, int beta);
  // Raises `best` by the moves, likeliest first.
  Interval TryMoves(const KnownTable& table, Plane plane, const MoveList& moves, Interval best,
                    int alpha, int beta);

  const KnownTable* TableOf(int stones, const KnownTable* user);
  std::optional<int> ValueAt(const KnownTable& table, Plane plane, Address address);
  std::optional<int> RankAt(const KnownTable& table, Plane plane, Address address);
  Interval Unknown(int stones);

  Shelves shelves_;
  Rules rules_;
  Reach reach_;
  std::optional<int> missing_;
  std::bitset<kMaxStones + 1> absent_;  // to ask for those again would take a system call
  bool met_a_change_ = false;
};

}  // namespace awari
