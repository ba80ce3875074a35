#include "web/practice.h"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>
#include <random>

#include "awari/error.h"
#include "indexer/index.h"

namespace awari {
namespace {

// The rarest kind is an oware draw on a full board, which about one try in a hundred gives.
constexpr int kMaxDeals = 20'000;

// The stores with South's smallest lead that `lower` turns into the goal or better. Empty if one of
// them would hold a majority, which decides the game before it is played.
std::optional<Stores> StoresForGoal(int stones, int lower, Result goal) {
  const int captured = kMaxStones - stones;
  int lead = (goal == Result::kWin ? 1 : 0) - lower;
  if ((captured + lead) % 2 != 0) ++lead;
  if (std::abs(lead) > std::min(captured, stones)) return std::nullopt;
  return Stores{(captured + lead) / 2, (captured - lead) / 2};
}

}  // namespace

Position DealEnding(const Tablebase& tables, int stones, Result goal, std::uint64_t seed) {
  if (const int covered = tables.CoveredStones(); stones > covered) {
    throw Error(
        ErrorCode::kBadInput,
        fmt::format("stones is {}, but the tables go up to {}. Ask for fewer, or build more.",
                    stones, covered));
  }
  if (!tables.Has(stones)) {
    throw Error(ErrorCode::kBadInput, fmt::format("No game has {} stones on the board.", stones));
  }
  std::mt19937_64 random(seed);
  for (int deal = 0; deal < kMaxDeals; ++deal) {
    const Board board = BoardAt(stones, random() % BoardCount(stones));
    const std::optional<Bounds> bounds = tables.Probe(board);
    if (!bounds) break;
    const Position position{board, Side::kSouth, StoresForGoal(stones, bounds->lower, goal)};
    if (ProvedResult(position, *bounds) != goal) continue;

    const auto throws_it_away = [&](const Move& move) {
      const std::optional<Bounds> next = tables.Probe(move.next);
      const auto result =
          next ? ProvedResult(position, Bounds::OfMove(move.captured, *next)) : std::nullopt;
      return result && *result < goal;
    };
    if (std::ranges::any_of(LegalMoves(tables.GetRules(), board), throws_it_away)) return position;
  }
  throw Error(
      ErrorCode::kBadInput,
      fmt::format("No {1}-stone {0} with a move that spoils it was found. Try another size.",
                  ResultName(goal), stones));
}

}  // namespace awari
