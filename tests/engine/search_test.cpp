// The engine is given small tables, and judged by larger ones.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

#include "awari/error.h"
#include "engine/engine.h"
#include "engine/evaluation/evaluation.h"
#include "engine/random_boards.h"
#include "engine/report/answer.h"
#include "game/rule_names.h"
#include "support/games.h"
#include "support/solved_tables.h"

namespace awari {
namespace {

constexpr int kSearchSamples = kOptimised ? 150 : 30;
constexpr EngineOptions kSmallHash = {.hash_bytes = 1 << 18};

Bounds TrueWorth(const Tablebase& judge, const Move& move) {
  return Bounds::OfMove(move.captured, judge.Probe(move.next).value());
}

class Search : public testing::TestWithParam<Rules> {
 protected:
  const Tablebase judge_ = SolvedTables(GetParam(), 12);
  Random random_{5};
};

TEST_P(Search, ProvedBoundsHoldTheTablesAndSometimesMeet) {
  const Tablebase tables = SolvedTables(GetParam(), 3);
  Engine engine(tables, kSmallHash);
  int proved_by_search = 0;
  for (int sample = 0; sample < kSearchSamples; ++sample) {
    const Board board = RandomBoard(GetParam(), 4 + sample % 5, random_);
    SCOPED_TRACE(testing::PrintToString(board.ToPits()));
    const Analysis analysis = engine.Analyse({board}, {.budget = {.nodes = 9000}});
    ASSERT_EQ(std::ssize(analysis.moves), LegalMoves(GetParam(), board).size());
    for (const auto& [move, bounds] : analysis.moves) {
      ASSERT_LE(bounds.lower, TrueWorth(judge_, move).lower);
      ASSERT_GE(bounds.upper, TrueWorth(judge_, move).upper);
      ASSERT_EQ(std::clamp(bounds.estimate, bounds.lower, bounds.upper), bounds.estimate);
    }
    ASSERT_LE(analysis.bounds.lower, judge_.Probe(board)->lower);
    ASSERT_GE(analysis.bounds.upper, judge_.Probe(board)->upper);
    if (!analysis.bounds.Exact()) continue;
    ASSERT_TRUE(analysis.progress);
    ASSERT_EQ(analysis.moves.front().bounds, analysis.bounds);
    proved_by_search += LookUp(tables, {board}).bounds.Exact() ? 0 : 1;
  }
  EXPECT_GT(proved_by_search, 0);
}

TEST_P(Search, FindsMostBestMovesBeyondItsTables) {
  const Tablebase tables = SolvedTables(GetParam(), 6);
  for (const int threads : {1, 3}) {
    Engine engine(tables, {.threads = threads, .hash_bytes = kSmallHash.hash_bytes});
    int best = 0;
    for (int sample = 0; sample < kSearchSamples; ++sample) {
      const Board board = RandomBoard(GetParam(), kOptimised ? 12 : 8, random_);
      const Move move = engine.Choose({board}, {.budget = {.nodes = 5000}}).moves.front().move;
      best += TrueWorth(judge_, move).estimate == judge_.Probe(board)->estimate ? 1 : 0;
    }
    EXPECT_GT(best, kSearchSamples * 3 / 4) << threads << " threads";
  }
}

TEST_P(Search, SeesTheRepetitionOfAnEarlierPositionWithoutTables) {
  const Tablebase none = SolvedTables(GetParam(), -1);
  const Game game = GameOf(GetParam(), "1 1 0 0 0 0 0 1 0 0 0 0 moves BbAcCdDeEfF");
  const Analysis analysis = Engine(none, kSmallHash).Analyse(SituationOf(game), {.depth = 6});
  EXPECT_EQ(analysis.bounds, Bounds::Exactly(GetParam() == Rules::kOware ? -1 : 0));
}

TEST_P(Search, NeverLetsAProvedResultSlip) {
  Engine engine(judge_, kSmallHash);
  for (int sample = 0; sample < kSearchSamples / 3; ++sample) {
    const int stones = 4 + sample % (kOptimised ? 6 : 2);
    const Board board = RandomBoard(GetParam(), stones, random_);
    // The stores make the lower bound a win by one stone.
    const int lead = 1 - judge_.Probe(board)->lower;
    Game game(GetParam(), {board, Side::kSouth, Stores{std::max(lead, 0), std::max(-lead, 0)}});
    while (!game.Over()) {
      const bool errs = game.Current().side == Side::kNorth && random_() % 8 == 0;
      game.Play(errs ? RandomMove(game.Moves(), random_).pit
                     : engine.Choose(SituationOf(game), {.depth = 4}).line.front());
    }
    ASSERT_GT(game.GetScore().LeadOf(Side::kSouth), 0) << FormatSetup(game);
  }
}

INSTANTIATE_TEST_SUITE_P(AllRules, Search, testing::ValuesIn(kAllRules),
                         [](const auto& test) { return std::string(RulesName(test.param)); });

TEST(OwareSearch, GoesByTheEstimateWhereTheBoundsSettleNothing) {
  const Tablebase tables = SolvedTables(Rules::kOware, 12);
  Engine engine(tables, kSmallHash);
  Random random(6);
  int bolder_than_the_bound = 0;
  for (int sample = 0; sample < 4 * kSearchSamples; ++sample) {
    const Board board = RandomBoard(Rules::kOware, kOptimised ? 12 : 9, random);
    const Bounds entry = tables.Probe(board).value();
    if (entry.Exact()) continue;
    const Situation behind{board, {}, -entry.lower - 1};
    const Analysis analysis = engine.Analyse(behind, {.depth = 3});
    ASSERT_EQ(analysis.bounds, entry);
    ASSERT_EQ(analysis.moves.front().bounds.estimate, entry.estimate);
    ASSERT_EQ(LookUp(tables, behind).moves.front().bounds.estimate, entry.estimate);
    bolder_than_the_bound += analysis.moves.front().bounds.lower < entry.lower ? 1 : 0;
  }
  EXPECT_GT(bolder_than_the_bound, 0);
}

TEST(Limits, EachEndsTheSearchAndLeavesAMove) {
  const Tablebase none = SolvedTables(Rules::kOware, -1);
  Engine engine(none, {.threads = 2, .hash_bytes = kSmallHash.hash_bytes});
  const Situation start{StartPosition().board};
  EXPECT_EQ(engine.Choose(start, {.depth = 7}).depth, 7);
  EXPECT_EQ(engine.Choose(start, {Budget::For({})}).line.size(), 1);
  EXPECT_EQ(engine.Analyse(start, {Budget::For({})}).moves.size(), 6);
  EXPECT_LE(Engine(none, kSmallHash).Choose(start, {.budget = {.nodes = 3000}}).nodes, 3100);

  std::atomic<bool> stop = false;
  const auto stop_at_five = [&](const Analysis& analysis) { stop = analysis.depth == 5; };
  EXPECT_EQ(engine.Choose(start, {.budget = {{.stop = &stop}}, .on_depth = stop_at_five}).depth, 5);
}

TEST(Limits, TheExpectedLineIsLegal) {
  const Tablebase none = SolvedTables(Rules::kOware, -1);
  Game game(Rules::kOware);
  const std::vector<int> line =
      Engine(none, kSmallHash).Choose(SituationOf(game), {.depth = 8}).line;
  EXPECT_GE(line.size(), 4);
  for (const int pit : line) EXPECT_NO_THROW(game.Play(pit));
}

TEST(Levels, EachBeatsTheOneBelow) {
  const Tablebase tables = SolvedTables(Rules::kOware, kOptimised ? 12 : 8);
  constexpr int kGames = kOptimised ? 20 : 2;
  for (int level = kWeakestLevel + 1; level <= kStrongestLevel; ++level) {
    double lead = 0;
    for (int round = 0; round < kGames; ++round) {
      Engine engine(tables, {.hash_bytes = kSmallHash.hash_bytes, .seed = std::uint64_t(round)});
      const Side stronger = round % 2 == 0 ? Side::kSouth : Side::kNorth;
      Game game(Rules::kOware);
      while (!game.Over()) {
        const int playing = game.Current().side == stronger ? level : level - 1;
        game.Play(
            engine.Choose(SituationOf(game), {.budget = {.nodes = 20'000}}, playing).line.front());
      }
      lead += game.GetScore().LeadOf(stronger);
    }
    EXPECT_GT(lead, 0) << "level " << level;
  }
}

TEST(Levels, OneThatDoesNotExistIsRefused) {
  const Tablebase none = SolvedTables(Rules::kAwari, -1);
  for (const int level : {kWeakestLevel - 1, kStrongestLevel + 1}) {
    EXPECT_THROW(Engine(none).Choose({StartPosition().board}, {.depth = 1}, level), Error);
  }
}

TEST(Evaluation, IsFarNearerToTheTablesThanCountingTheRows) {
  const Tablebase tables = SolvedTables(Rules::kAwari, 12);
  Random random(7);
  int error = 0;
  int error_of_counting = 0;
  for (int sample = 0; sample < 1000; ++sample) {
    const Board board = RandomBoard(Rules::kAwari, kOptimised ? 12 : 10, random);
    const int value = tables.Probe(board)->estimate * kCentistones;
    error += std::abs(Evaluate(FittedWeights(), board) - value);
    error_of_counting += std::abs(ValueWithoutMoves(board) * kCentistones - value);
  }
  EXPECT_LT(error, error_of_counting * 2 / 3);
}

}  // namespace
}  // namespace awari
