// Answers from folders that lack some tables, held against those from all of them.
#include <gtest/gtest.h>

#include "engine/random_boards.h"
#include "engine/report/answer.h"
#include "game/rule_names.h"
#include "support/games.h"
#include "support/solved_tables.h"
#include "support/temp_folder.h"
#include "support/write_table.h"

namespace awari {
namespace {

constexpr int kGapStones = kOptimised ? 11 : 8;

class Gaps : public testing::TestWithParam<Rules> {
 protected:
  Game RandomSituation(int sample) {
    const Board board = RandomBoard(GetParam(), kGapStones - sample % 3, random_);
    const int lead = static_cast<int>(random_() % 9) - 4;
    const std::optional stores = Stores{15 + std::max(lead, 0), 15 - std::min(lead, 0)};
    Game game(GetParam(), {board, Side::kSouth, sample % 4 == 0 ? std::nullopt : stores});
    for (int ply = 0; ply < sample % 5 && !game.Over(); ++ply) {
      game.Play(RandomMove(game.Moves(), random_).pit);
    }
    return game;
  }

  const Tablebase whole_ = SolvedTables(GetParam(), kGapStones);
  Random random_{11};
};

void ExpectFirstMoveStands(const Ranking& ranking, const Ranking& truth) {
  const RankedMove& first = ranking.moves.front();
  EXPECT_GE(first.bounds.upper, ranking.bounds.lower);
  EXPECT_LE(ranking.bounds.lower, truth.bounds.upper);
  EXPECT_GE(ranking.bounds.upper, truth.bounds.lower);
  for (const auto& [move, bounds] : ranking.moves) {
    const auto pit_of = [](const RankedMove& ranked) { return ranked.move.pit; };
    const Bounds worth = std::ranges::find(truth.moves, move.pit, pit_of)->bounds;
    EXPECT_LE(bounds.lower, worth.upper);
    EXPECT_GE(bounds.upper, worth.lower);
    // Where some move is proved to keep an exact value, the first is.
    if (ranking.bounds.Exact()) {
      EXPECT_TRUE(bounds.lower < ranking.bounds.lower || first.bounds.lower == bounds.lower);
    }
  }
  if (ranking.progress) {
    EXPECT_EQ(first.bounds.lower, ranking.bounds.lower);
  }
}

TEST_P(Gaps, NoWayOfAskingPutsFirstAMoveThatItsBoundsRuleOut) {
  int hidden = 0;
  int hidden_and_found = 0;
  for (int round = 0; round < (kOptimised ? 12 : 4); ++round) {
    const TempFolder folder;
    const std::uint64_t gaps = (random_() & random_()) | 1U << (kGapStones - 2 - round % 3);
    for (int stones = 0; stones <= kGapStones; ++stones) {
      if (stones == kGapStones || (gaps >> stones & 1) == 0) {
        WriteTable(folder.Path(), *SolvedTable({GetParam(), stones}));
      }
    }
    const Tablebase holed(
        {.folder = folder.Path(), .rules = GetParam(), .resident_bytes = 1 << 26});
    Engine engine(holed, {.hash_bytes = 1 << 16});
    for (int sample = 0; sample < (kOptimised ? 60 : 30); ++sample) {
      const Game game = RandomSituation(sample);
      if (game.Over()) continue;
      SCOPED_TRACE(FormatSetup(game) + " with the gaps " + TableSet(gaps).to_string());
      const Situation situation = SituationOf(game);
      const Ranking truth = ProbeRoot(whole_, situation.board, situation.history);
      const Ranking probed = ProbeRoot(holed, situation.board, situation.history);
      const Analysis chosen = engine.Choose(situation, {.budget = {.nodes = 2000}});
      ExpectFirstMoveStands(probed, truth);
      ExpectFirstMoveStands(chosen, truth);
      ExpectFirstMoveStands(LookUp(holed, situation, {.find_best = false}), truth);
      ExpectFirstMoveStands(engine.Analyse(situation, {.budget = {.nodes = 2000}}), truth);
      ExpectFirstMoveStands(engine.Analyse(situation, {Budget::For({})}), truth);

      if (!probed.bounds.Exact() || probed.progress) continue;
      ASSERT_TRUE(probed.missing && !holed.Has(probed.missing.value_or(0)));
      const Move move = chosen.moves.front().move;
      ++hidden;
      hidden_and_found +=
          move.captured - whole_.ProbeUpper(move.next).value() >= probed.bounds.lower ? 1 : 0;
    }
  }
  EXPECT_GT(hidden, 0);
  EXPECT_GE(hidden_and_found, hidden * 9 / 10);
}

INSTANTIATE_TEST_SUITE_P(AllRules, Gaps, testing::ValuesIn(kAllRules),
                         [](const auto& test) { return std::string(RulesName(test.param)); });

}  // namespace
}  // namespace awari
