#include "verify/spot_check.h"

#include <algorithm>
#include <random>

#include "indexer/index.h"
#include "verify/recurrence.h"

namespace awari {

std::optional<Flaw> SpotCheck(TableId id, const TableLookup& lookup, std::uint64_t samples,
                              std::uint64_t seed) {
  const std::uint64_t boards = BoardCount(id.stones);
  const std::vector<Plane> planes = PlanesOf(id.rules);
  std::mt19937_64 random(seed);
  for (std::uint64_t sample = 0; sample < std::min(samples, boards); ++sample) {
    const Board board = BoardAt(id.stones, samples >= boards ? sample : random() % boards);
    const MoveList moves = LegalMoves(id.rules, board);
    for (const Plane plane : planes) {
      const int stored = lookup(plane, board);
      const int expected = BoardWorth(plane, board, moves, lookup);
      if (stored != expected) return Flaw{plane, board, stored, expected};
    }
  }
  return std::nullopt;
}

}  // namespace awari
