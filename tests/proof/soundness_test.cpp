// Bounds that are proved from small tables, against the truth from larger ones. AWARI_PROOF_CASES
// sets how many positions each rule set gets.
#include <gtest/gtest.h>

#include <cstdlib>
#include <deque>
#include <iostream>

#include "engine/report/answer.h"
#include "game/rule_names.h"
#include "support/games.h"
#include "support/histories.h"
#include "support/solved_tables.h"

namespace awari {
namespace {

constexpr int kLargestProofBoard = kOptimised ? 14 : 9;

int ProofCases() {
  const char* const named = std::getenv("AWARI_PROOF_CASES");
  return named != nullptr ? std::stoi(named) : (kOptimised ? 400 : 40);
}

bool Contains(Bounds claimed, Bounds truth) {
  return claimed.lower <= truth.lower && truth.upper <= claimed.upper;
}

bool Overlap(Bounds one, Bounds other) {
  return one.lower <= other.upper && other.lower <= one.upper;
}

class Soundness : public testing::TestWithParam<Rules> {
 protected:
  // With a history, the root probe is exact under awari and zodi. Under oware a proof may rightly
  // be tighter, and only the smallest boards can be solved outright.
  void ExpectTrue(const Situation& situation, const Analysis& analysis, bool solve) const {
    const Board board = situation.board;
    const Ranking truth = ProbeRoot(judge_, board, situation.history);
    std::optional<SolutionWithHistory> solution;
    if (solve) solution.emplace(judge_, board, situation.history);
    const auto agrees = [&](Bounds claimed, Bounds known) {
      return known.Exact() || situation.history.empty() ? Contains(claimed, known)
                                                        : Overlap(claimed, known);
    };
    EXPECT_TRUE(agrees(analysis.bounds, truth.bounds));
    EXPECT_TRUE(!solution || Contains(analysis.bounds, solution->OfBestMove(board)));
    for (const RankedMove& ranked : analysis.moves) {
      const auto known = std::ranges::find(truth.moves, ranked.move.pit,
                                           [](const RankedMove& each) { return each.move.pit; });
      EXPECT_TRUE(agrees(ranked.bounds, known->bounds)) << ranked.move.pit;
      EXPECT_TRUE(!solution || Contains(ranked.bounds, solution->OfMove(ranked.move)))
          << ranked.move.pit;
    }
  }

  // A history that is played seldom matters, so this one is of positions on the best line ahead.
  std::vector<Board> Obstacles(const Board& root) {
    std::vector<Board> line;
    for (Board board = root; line.size() < 12;) {
      const Ranking ranking = ProbeRoot(judge_, board);
      if (ranking.moves.empty() || ranking.moves[0].move.captured > 0) break;
      board = ranking.moves[0].move.next;
      if (board == root) break;
      line.push_back(board);
    }
    if (!line.empty()) line.erase(line.begin(), line.begin() + (random_() % line.size() & ~1));
    return {line.rbegin(), line.rend()};
  }

  const Tablebase judge_ = SolvedTables(GetParam(), kLargestProofBoard);
  Random random_{22};
};

TEST_P(Soundness, NoBoundIsFalse) {
  const Tablebase to_four = SolvedTables(GetParam(), 4);
  const Tablebase to_eight = SolvedTables(GetParam(), 8);
  // Each engine keeps its work. Some have next to no memory for it, and some have threads.
  constexpr int kEngines = 8;
  std::deque<Engine> engines;
  for (int kind = 0; kind < kEngines; ++kind) {
    engines.emplace_back(kind % 2 == 0 ? to_four : to_eight,
                         EngineOptions{.threads = kind < 6 ? 1 : 3, .hash_bytes = 1 << 16});
  }
  int exact = 0;
  int with_history = 0;
  int changed_by_history = 0;
  const int cases = ProofCases();
  for (int sample = 0; sample < cases && !HasFailure(); ++sample) {
    const int kind = sample % kEngines;
    const int fewest = kind % 2 == 0 ? 6 : 9;
    const int span = kLargestProofBoard - fewest + 1;
    const int stones = fewest + static_cast<int>(std::min(random_() % span, random_() % span));
    const Game game = QuietGame(GetParam(), stones, sample % 3 == 0 ? random_() % 60 : 0, random_);
    SCOPED_TRACE(FormatSetup(game) + ", case " + std::to_string(sample));
    Situation situation = SituationOf(game);
    if (sample % 3 == 1) situation.history = Obstacles(situation.board);
    if (random_() % 2 == 0) situation.lead = static_cast<int>(random_() % 9) - 4;
    const Budget budget{.nodes = std::uint64_t{2000} << random_() % 5,
                        .bytes = kind == 2 || kind == 3 ? 1U << 17 : 1U << 25};
    const Analysis analysis = engines[kind].Analyse(situation, {.budget = budget, .depth = 8});

    const bool has_history = !situation.history.empty();
    ExpectTrue(situation, analysis, kOptimised && has_history && stones == 6 && sample % 5 == 0);
    const Bounds entry = judge_.Probe(situation.board).value();
    exact += analysis.bounds.Exact() ? 1 : 0;
    with_history += has_history ? 1 : 0;
    changed_by_history += Contains(analysis.bounds, entry) ? 0 : 1;
  }
  std::cout << cases << " positions, " << with_history << " with a history; " << exact
            << " exact, and " << changed_by_history << " rightly unlike the tables\n";
  EXPECT_GT(exact, cases / 20);
  EXPECT_GE(changed_by_history, cases / 100);
}

INSTANTIATE_TEST_SUITE_P(AllRules, Soundness, testing::ValuesIn(kAllRules),
                         [](const auto& test) { return std::string(RulesName(test.param)); });

}  // namespace
}  // namespace awari
