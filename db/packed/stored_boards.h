// Which boards a packed table stores, and in what order. docs/format.md says the same in words.
//
// Every move leaves an empty pit behind, and every quiet move of the player with fewer stones hands
// the turn to the one with more. So it is enough to store the boards whose opponent has an empty
// pit and whose mover has at least half the stones: any other is at most two moves from those.
//
// A split has a row for each mover's half and a column for each opponent's half with an empty pit,
// both in lexicographic order. It is stored in bands of 64 columns, each row by row:
//
//               band 0   band 1   band 2
//             ┌────────┬ ─ ─ ─ ─┬ ─ ─ ─ ─     Where both have half the stones, a band begins at
//       row 0 │ ─────► │                      the row with the number of its first column. A
//             │ ─────► ├────────┐             mover's half from above that either gives stones
//      row 64 │ ─────► │ ─────► │             away or becomes a still smaller half, and so leads
//             │ ─────► │ ─────► ├────────┐    to a board below the steps.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>

#include "indexer/index.h"

namespace awari {

class StoredBoards {
 public:
  static constexpr std::uint64_t kBandColumns = 64;

  struct Band {
    std::uint64_t first_entry;
    std::uint64_t first_row;
    std::uint64_t first_column;
    std::uint64_t columns;

    constexpr std::uint64_t EntryOf(std::uint64_t row) const {
      return first_entry + (row - first_row) * columns;
    }
    constexpr std::uint64_t RowOf(std::uint64_t entry) const {
      return first_row + (entry - first_entry) / columns;
    }
  };

  struct Place {
    std::uint64_t band;
    std::uint64_t row;
    std::uint64_t column;  // in the band
  };

  // Those of one split.
  constexpr StoredBoards(int stones, int mover_stones)
      : rows_(HalfCount(mover_stones)),
        columns_(2 * mover_stones < stones ? 0 : CountWithEmptyPit(stones - mover_stones)),
        step_(2 * mover_stones == stones ? kBandColumns : 0) {}

  constexpr std::uint64_t Rows() const { return rows_; }
  constexpr std::uint64_t Bands() const { return (columns_ + kBandColumns - 1) / kBandColumns; }
  constexpr std::uint64_t Entries() const { return EntriesBefore(Bands()); }
  constexpr std::uint64_t EntriesBefore(std::uint64_t band) const {
    return band == 0 ? 0 : BandAt(band - 1).EntryOf(rows_);
  }

  constexpr Band BandAt(std::uint64_t band) const {
    const std::uint64_t rows_before = band * rows_ - band * (band - 1) / 2 * step_;
    return {rows_before * kBandColumns, band * step_, band * kBandColumns,
            std::min(kBandColumns, columns_ - band * kBandColumns)};
  }
  constexpr Place PlaceOf(std::uint64_t entry) const {
    std::uint64_t number = entry / (rows_ * kBandColumns);
    while (number + 1 < Bands() && EntriesBefore(number + 1) <= entry) ++number;
    const Band band = BandAt(number);
    return {number, band.RowOf(entry), (entry - band.first_entry) % band.columns};
  }

  // The entries of all splits whose mover has fewer stones.
  static constexpr std::uint64_t Before(int stones, int mover_stones) {
    std::uint64_t entries = 0;
    for (int fewer = 0; fewer < mover_stones; ++fewer)
      entries += StoredBoards(stones, fewer).Entries();
    return entries;
  }

  // The board's number in its split, or nothing if it is not stored.
  static constexpr std::optional<std::uint64_t> EntryOf(const Board& board) {
    const StoredBoards split(board.Stones(), board.mover.Stones());
    if (split.columns_ == 0 || !HasEmptyPit(board.opponent)) return std::nullopt;
    const std::uint64_t column = RankWithEmptyPit(board.opponent);
    const std::uint64_t row = HalfRank(board.mover);
    const Band band = split.BandAt(column / kBandColumns);
    if (row < band.first_row) return std::nullopt;
    return band.EntryOf(row) + column - band.first_column;
  }

 private:
  std::uint64_t rows_;
  std::uint64_t columns_;
  std::uint64_t step_;  // the rows by which a band begins later than the one before
};

}  // namespace awari
