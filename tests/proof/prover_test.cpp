// What the proofs achieve from small tables, judged by larger ones.
#include "engine/proof/claim_prover.h"

#include <gtest/gtest.h>

#include <nlohmann/json.hpp>

#include "engine/report/json.h"
#include "game/rule_names.h"
#include "support/games.h"
#include "support/histories.h"
#include "support/solved_tables.h"

namespace awari {
namespace {

constexpr int kProofSamples = kOptimised ? 32 : 8;
constexpr int kProofStones = kOptimised ? 7 : 5;
constexpr EngineOptions kLittleHash = {.hash_bytes = 1 << 16};

class Proofs : public testing::TestWithParam<Rules> {
 protected:
  Board NextBoard(int stones = kProofStones) { return RandomBoard(GetParam(), stones, random_); }

  const Tablebase judge_ = SolvedTables(GetParam(), kProofStones);
  const Tablebase small_ = SolvedTables(GetParam(), 4);
  Random random_{23};
};

TEST_P(Proofs, AnExactSearchGivesTheTablesOwnAnswer) {
  int distances = 0;
  for (const int threads : {1, 3}) {
    Answerer answerer(small_, {.threads = threads, .hash_bytes = kLittleHash.hash_bytes});
    for (int sample = 0; sample < kProofSamples / 2; ++sample) {
      const Game game(GetParam(), {NextBoard()});
      SCOPED_TRACE(FormatSetup(game));
      const Answer truth = Answerer(judge_).Ask(game);
      const Answer answer = answerer.Ask(game, {.exact = true});
      ASSERT_EQ(answer.bounds.lower, truth.bounds.lower);
      ASSERT_EQ(answer.bounds.upper, truth.bounds.upper);
      ASSERT_TRUE(answer.progress);
      ASSERT_EQ(answer.distance.has_value(), answer.bounds.Exact() && answer.bounds.lower != 0);
      ASSERT_EQ(answer.distance, truth.distance);
      distances += answer.distance.value_or(Distance{}).plies > 1 ? 1 : 0;
    }
  }
  EXPECT_GT(distances, 0);
}

TEST_P(Proofs, ItsLineIsPerfectAndEndsAtTheValue) {
  Answerer answerer(small_, kLittleHash);
  int lines = 0;
  for (int sample = 0; sample < kProofSamples / 2; ++sample) {
    const Game game(GetParam(), {NextBoard()});
    if (!judge_.Probe(game.Start().board).value().Exact()) continue;
    const Answer answer = answerer.Ask(game, {.exact = true, .line = true});
    const Line line = answer.line.value();
    ASSERT_TRUE(line.perfect) << FormatSetup(line.game);
    ASSERT_EQ(line.game.GetScore().LeadOf(Side::kSouth), answer.bounds.lower)
        << FormatSetup(line.game);
    ++lines;
  }
  EXPECT_GT(lines, 0);
}

TEST_P(Proofs, AHistoryIsProvedAsItIsSolved) {
  int changed = 0;
  const Tablebase tiny = SolvedTables(GetParam(), 1);
  Engine engine(tiny, kLittleHash);
  for (int sample = 0; sample < (kOptimised ? 60 : 25); ++sample) {
    const Game game = QuietGame(GetParam(), kOptimised ? 3 + sample % 3 : 3, 10 + sample, random_);
    if (game.Plies().empty()) continue;
    SCOPED_TRACE(FormatSetup(game));
    const Board board = game.Current().board;
    const Bounds solved = SolutionWithHistory(judge_, board, game.History()).OfBestMove(board);
    const Bounds proved =
        engine.Analyse(SituationOf(game), {.depth = 4, .aim = Aim::kExact}).bounds;
    ASSERT_EQ(proved.lower, solved.lower);
    ASSERT_EQ(proved.upper, solved.upper);
    changed += solved.lower != judge_.ProbeLower(board) || solved.upper != judge_.ProbeUpper(board)
                   ? 1
                   : 0;
  }
  EXPECT_GT(changed, 0);
}

TEST_P(Proofs, ALimitOfNodesGivesTheSameAnswerWhateverCameBefore) {
  Answerer used(small_, kLittleHash);
  for (int sample = 0; sample < kProofSamples / 4; ++sample) {
    const Game game(GetParam(), {NextBoard(12)});
    const AnswerOptions options{.search = {.nodes = 5000}};
    ASSERT_EQ(JsonText(ToJson(used.Ask(game, options))),
              JsonText(ToJson(Answerer(small_, kLittleHash).Ask(game, options))));
  }
}

INSTANTIATE_TEST_SUITE_P(AllRules, Proofs, testing::ValuesIn(kAllRules),
                         [](const auto& test) { return std::string(RulesName(test.param)); });

// An odd number of stones can be shared evenly only by endless play, and no table is there to say
// so.
TEST(ClaimProver, ProvesDrawsThatRestOnEndlessPlay) {
  constexpr int kOdd = 3;
  const Tablebase judge = SolvedTables(Rules::kAwari, kOdd);
  const Tablebase none = SolvedTables(Rules::kAwari, -1);
  Random random(24);
  for (int draws = 0; draws < kProofSamples / 4;) {
    const Board board = RandomBoard(Rules::kAwari, kOdd, random);
    if (judge.ProbeLower(board) != 0) continue;
    ++draws;
    ClaimProver prover(none, 1, kUsualSearchBytes);
    prover.MoveTo(board, {});
    Budget budget;
    for (const bool by_root_player : {true, false}) {
      ASSERT_EQ(prover.Decide({{board}, by_root_player, 0}, budget).outcome,
                Decision::Outcome::kProved);
    }
  }
}

TEST(ClaimProver, KeepsItsWorkForTheNextMoveOfAGame) {
  const Tablebase judge = SolvedTables(Rules::kAwari, kProofStones);
  const Tablebase small = SolvedTables(Rules::kAwari, 4);
  Random random(25);
  std::uint64_t kept = 0;
  std::uint64_t afresh = 0;
  for (int sample = 0; sample < kProofSamples; ++sample) {
    const Board board = RandomBoard(Rules::kAwari, kProofStones, random);
    const Claim claim{{board}, true, judge.ProbeLower(board).value()};
    Budget budget;
    ClaimProver used(small, 1, kUsualSearchBytes);
    used.MoveTo(board, {});
    const std::optional<int> pit = used.Decide(claim, budget).pit;
    if (!pit) continue;
    const Move move = Play(Rules::kAwari, board, *pit);
    ClaimProver fresh(small, 1, kUsualSearchBytes);
    for (ClaimProver* prover : {&used, &fresh}) {
      prover->MoveTo(move.next, {&board, 1});
      ASSERT_EQ(prover->Decide({{move.next}, false, claim.target - move.captured}, budget).outcome,
                Decision::Outcome::kProved);
    }
    kept += used.Nodes();
    afresh += fresh.Nodes();
  }
  EXPECT_LT(kept, afresh / 2);
}

TEST(ClaimProver, SettlesAResultLongBeforeTheValue) {
  const Tablebase tables = SolvedTables(Rules::kAwari, 8);
  const Game game = GameOf(Rules::kAwari, "2-2-2-2-2-2-2-2-2-2-2-2-22-2-S");
  const Answer answer = Answerer(tables, kLittleHash).Ask(game, {.search = {.nodes = 50'000}});
  EXPECT_FALSE(answer.bounds.Exact());
  EXPECT_EQ(ProvedResult(answer.position, answer.bounds), Result::kWin);
}

}  // namespace
}  // namespace awari
