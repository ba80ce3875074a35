// The checker is given proofs that are read off larger tables, and then spoilt.
#include "engine/proof/checker.h"

#include <gtest/gtest.h>

#include <algorithm>

#include "engine/random_boards.h"
#include "engine/report/answer.h"
#include "support/games.h"
#include "support/solved_tables.h"

namespace awari {
namespace {

class Checker : public testing::Test {
 protected:
  static constexpr int kStones = 6;

  Check CheckAt(const Board& board, int target, const Strategy& strategy, History history = {},
                const Budget& budget = {}) {
    checker_.MoveTo(scope_.emplace(small_, board, history));
    return checker_.Run({{board}, true, target}, strategy, budget);
  }

  int ValueOf(const Board& board) const { return judge_.ProbeLower(board).value(); }

  Strategy Perfect() const {
    return [this](const Claim& claim) {
      return ProbeRoot(judge_, claim.node.board).moves[0].move.pit;
    };
  }

  // Keeps the value, and never captures where it need not.
  Strategy Dawdling() const {
    return [this](const Claim& claim) {
      const MoveList moves = LegalMoves(Rules::kAwari, claim.node.board);
      const auto merit = [&](const Move& move) {
        return std::pair(move.captured - ValueOf(move.next), -move.captured);
      };
      return std::ranges::max(moves, {}, merit).pit;
    };
  }

  const Tablebase judge_ = SolvedTables(Rules::kAwari, kStones);
  const Tablebase small_ = SolvedTables(Rules::kAwari, 3);
  std::optional<ProofScope> scope_;
  ProofChecker checker_;
  Random random_{21};
};

TEST_F(Checker, AcceptsTheValueAndNotOneStoneMore) {
  for (int sample = 0; sample < 20; ++sample) {
    const Board board = RandomBoard(Rules::kAwari, kStones, random_);
    ASSERT_EQ(CheckAt(board, ValueOf(board) + 1, Perfect()).outcome, Check::Outcome::kRejected);
    ASSERT_EQ(CheckAt(board, ValueOf(board), Perfect()).outcome, Check::Outcome::kAccepted);
  }
}

// Every position of such a proof has the value that it claims. It only never gets there.
TEST_F(Checker, RejectsAFalseCycleAndAcceptsATrueOne) {
  int false_cycles = 0;
  int true_cycles = 0;
  for (int sample = 0; sample < 200; ++sample) {
    const Board board = RandomBoard(Rules::kAwari, kStones, random_);
    checker_ = {};
    const Check check = CheckAt(board, ValueOf(board), Dawdling());
    if (check.outcome == Check::Outcome::kRejected) {
      const Claim last = check.fault.back();
      ASSERT_GT(last.target, 0);
      ASSERT_GE((last.ClaimantMoves() ? 1 : -1) * ValueOf(last.node.board), last.target);
      ASSERT_EQ(std::ranges::count(check.fault, last.node, &Claim::node), 2);
      ++false_cycles;
    } else if (ValueOf(board) == 0 && check.plies > 0) {
      const Line line =
          Answerer(judge_).Ask(Game(Rules::kAwari, {board}), {.line = true}).line.value();
      true_cycles += line.game.GetEnding() == Ending::kRepetition ? 1 : 0;
    }
  }
  EXPECT_GT(false_cycles, 5);
  EXPECT_GT(true_cycles, 5);
}

TEST_F(Checker, RejectsAProofThatLacksTheAnswerToAnyOneDefence) {
  int spoilt = 0;
  for (int sample = 0; sample < 12; ++sample) {
    const Board board = RandomBoard(Rules::kAwari, kStones, random_);
    std::vector<Board> answered;
    checker_ = {};
    CheckAt(board, ValueOf(board), [&](const Claim& claim) {
      answered.push_back(claim.node.board);
      return Perfect()(claim);
    });
    std::ranges::shuffle(answered, random_);
    answered.resize(std::min<std::size_t>(answered.size(), 5));
    for (const Board& lost : answered) {
      checker_ = {};
      const Check check = CheckAt(board, ValueOf(board), [&](const Claim& claim) {
        return claim.node.board == lost ? std::nullopt : Perfect()(claim);
      });
      ASSERT_EQ(check.outcome, Check::Outcome::kRejected);
      ASSERT_EQ(check.fault.back().node.board, lost);
      ++spoilt;
    }
  }
  EXPECT_GT(spoilt, 20);
}

TEST_F(Checker, RejectsAMoveThatIsNotLegal) {
  const Board board = GameOf(Rules::kAwari, "0 1 1 0 0 1 1 0 1 0 0 1").Current().board;
  for (const int pit : {-1, 0, kRowPits}) {
    EXPECT_EQ(CheckAt(board, -5, [&](const Claim&) { return pit; }).outcome,
              Check::Outcome::kRejected);
  }
}

TEST_F(Checker, RejectsAProofThatRunsIntoTheHistory) {
  int blocked = 0;
  for (int sample = 0; sample < 100; ++sample) {
    const Board board = RandomBoard(Rules::kAwari, kStones, random_);
    const Move first = ProbeRoot(judge_, board).moves[0].move;
    if (ValueOf(board) <= 0 || first.captured > 0) continue;
    ASSERT_EQ(CheckAt(board, 1, Perfect()).outcome, Check::Outcome::kAccepted);
    ASSERT_EQ(CheckAt(board, 1, Perfect(), {&first.next, 1}).outcome, Check::Outcome::kRejected);
    ++blocked;
  }
  EXPECT_GT(blocked, 10);
}

TEST_F(Checker, ARunThatIsCutShortLeavesNothingAccepted) {
  int cut_short = 0;
  for (int sample = 0; sample < 100; ++sample) {
    const Board board = RandomBoard(Rules::kAwari, kStones, random_);
    const int too_much = ValueOf(board) + 1;
    for (std::uint64_t nodes = 1; nodes < 1000; nodes *= 3) {
      const Check check = CheckAt(board, too_much, Dawdling(), {}, {.nodes = nodes, .bytes = 4000});
      ASSERT_NE(check.outcome, Check::Outcome::kAccepted);
      cut_short += check.outcome == Check::Outcome::kOutOfBudget ? 1 : 0;
    }
  }
  EXPECT_GT(cut_short, 50);
}

}  // namespace
}  // namespace awari
