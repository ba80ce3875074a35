#include "engine/selection/handicap.h"

#include <array>

#include "engine/probing.h"
#include "engine/selection/move_selector.h"

namespace awari {
namespace {

// A lower level sees only so far, has no tables, and misjudges each move by up to so much.
struct Handicap {
  int depth;
  int centistones;
};
constexpr std::array<Handicap, kStrongestLevel - kWeakestLevel> kHandicaps = {
    {{1, 1200}, {2, 350}, {4, 150}, {8, 40}}};
constexpr std::size_t kHandicapHashBytes = std::size_t{1} << 18;

}  // namespace

Analysis ChooseWithHandicap(Rules rules, const Situation& situation, const SearchLimits& limits,
                            int level, std::uint64_t seed) {
  const Handicap handicap = kHandicaps[level - kWeakestLevel];
  const Tablebase none({.rules = rules});
  const Ranking ranking = ProbeSituation(none, situation, {.pits = limits.pits});
  const MoveSelector selector(none, situation, ranking);
  if (ranking.moves.empty()) return selector.Conclude({});
  TranspositionTable hash(kHandicapHashBytes);
  const SearchContext context{
      none, FittedWeights(), hash, situation.board, {situation.board, situation.history}};
  Guesses guesses = Deepen(context, selector.FirstGuesses(),
                           {.budget = limits.budget,
                            .depth = limits.DepthUpTo(handicap.depth),
                            .score_every_move = true});
  for (Guess& guess : guesses.moves) {
    const std::uint64_t luck = Scramble(HashOf(guess.move.next) + seed);
    guess.centistones +=
        static_cast<int>(luck % (2 * handicap.centistones + 1)) - handicap.centistones;
  }
  Analysis analysis = selector.Conclude(guesses);
  analysis.line = ExpectedLine(context, analysis.moves.front().move, guesses.depth);
  analysis.missing.reset();
  return analysis;
}

}  // namespace awari
