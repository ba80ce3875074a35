// The root probe's move, asked for afresh at every turn and with no history, against any defence.
#include <gtest/gtest.h>

#include <algorithm>
#include <functional>
#include <unordered_map>
#include <vector>

#include "engine/random_boards.h"
#include "game/rule_names.h"
#include "probe/root/root.h"
#include "solver/build/build.h"
#include "support/solved_tables.h"
#include "support/temp_folder.h"

namespace awari {
namespace {

// Follows a player's moves and the defences from a board up to the next capture. If every move
// keeps the lower bound and no line that needs progress comes back to a board, then by induction on
// the stones the player collects the bound, whatever a repetition would have been worth.
class Referee {
 public:
  using Player = std::function<Move(const Board&)>;

  // With `every_defence` false, a line ends where the defence has given something away.
  Referee(const Tablebase& tables, Player player, bool every_defence)
      : tables_(tables), player_(std::move(player)), every_defence_(every_defence) {}

  // All boards given to one referee have the same number of stones.
  bool Collects(const Board& board) {
    const Rules rules = tables_.GetRules();
    if (LegalMoves(rules, board).empty()) return true;
    const auto [entry, is_new] = passed_.try_emplace(BoardIndex(board), false);
    bool& passed = entry->second;
    if (!is_new) return passed;  // false while the board is on the line, which closes a circle

    const int lower = tables_.Probe(board).value().lower;
    const Move move = player_(board);
    if (move.captured - tables_.Probe(move.next).value().upper < lower) return false;
    const int worth_of_circle = rules == Rules::kOware ? -board.Stones() : 0;
    if (lower > worth_of_circle && move.captured == 0) {
      for (const Move& reply : LegalMoves(rules, move.next)) {
        if (reply.captured > 0) continue;
        if (!every_defence_ && tables_.Probe(reply.next).value().lower > lower) continue;
        if (!Collects(reply.next)) return false;
      }
    }
    return passed = true;
  }

 private:
  const Tablebase& tables_;
  Player player_;
  bool every_defence_;
  std::unordered_map<std::uint64_t, bool> passed_;
};

Referee::Player RootProbePlayer(const Tablebase& tables) {
  return [&tables](const Board& board) {
    const Ranking ranking = ProbeRoot(tables, board);
    EXPECT_TRUE(ranking.progress);
    EXPECT_EQ(ranking.bounds, tables.Probe(board));
    return ranking.moves.front().move;
  };
}

void ExpectProgressFromEveryBoard(Rules rules, int most_stones) {
  const Tablebase tables = SolvedTables(rules, most_stones);
  for (int stones = 0; stones <= most_stones; ++stones) {
    Referee referee(tables, RootProbePlayer(tables), true);
    Board board = BoardAt(stones, 0);
    do {
      ASSERT_TRUE(referee.Collects(board)) << testing::PrintToString(board.ToPits());
    } while (NextBoard(board));
  }
}

void ExpectProgressFromSamples(Rules rules, int most) {
  const TempFolder folder;
  BuildTables({.folder = folder.Path(), .rules = rules, .stones = most, .threads = 1});
  const Tablebase tables(
      {.folder = folder.Path(), .rules = rules, .resident_bytes = std::uint64_t{1} << 30});
  Random random(1);
  for (const int stones : {most - 4, most}) {
    Referee referee(tables, RootProbePlayer(tables), false);
    for (int sample = 0; sample < 100; ++sample) {
      const Board board = RandomBoard(rules, stones, random);
      ASSERT_TRUE(referee.Collects(board)) << testing::PrintToString(board.ToPits());
    }
  }
}

class Progress : public testing::TestWithParam<Rules> {};

TEST_P(Progress, BestCollectsTheLowerBound) {
  ExpectProgressFromEveryBoard(GetParam(), kOptimised ? 6 : 4);
  ExpectProgressFromSamples(GetParam(), kOptimised ? 12 : 6);
}

// Slow, so CTest runs it only in an optimised build.
TEST_P(Progress, BestCollectsTheLowerBoundAtFullSize) {
  ExpectProgressFromEveryBoard(GetParam(), 10);
  if (GetParam() != Rules::kOware) ExpectProgressFromSamples(GetParam(), 20);
}

INSTANTIATE_TEST_SUITE_P(AllRules, Progress, testing::ValuesIn(kAllRules),
                         [](const auto& test) { return std::string(RulesName(test.param)); });

TEST(Referee, CatchesAPlayerWhoOnlyKeepsTheValue) {
  const Tablebase tables = SolvedTables(Rules::kAwari, 6);
  const auto first_keeping = [&](const Board& board) {
    return std::ranges::max(LegalMoves(Rules::kAwari, board), {}, [&](const Move& move) {
      return move.captured - tables.Probe(move.next).value().lower;
    });
  };
  Referee referee(tables, first_keeping, true);
  int circles = 0;
  Board board = BoardAt(6, 0);
  do {
    circles += referee.Collects(board) ? 0 : 1;
  } while (NextBoard(board));
  EXPECT_GT(circles, 1000);
}

// For each board of a table whose value is not 0, the plies in which the player who is ahead can
// force a capture or the end, by retrograde rounds over the whole table. Moves that give a stone
// away are left out: the attacker does not want them, and for the defender they only shorten the
// way.
class Distances {
 public:
  Distances(const Tablebase& tables, int stones)
      : tables_(tables), plies_(BoardCount(stones), kFar) {
    for (bool changed = true; changed;) {
      changed = false;
      Board board = BoardAt(stones, 0);
      do {
        const int plies = OfBestMove(board);
        changed = changed || plies != plies_[BoardIndex(board)];
        plies_[BoardIndex(board)] = plies;
      } while (NextBoard(board));
    }
  }

  int Of(const Board& board) const { return plies_[BoardIndex(board)]; }
  int Of(const Move& move) const {
    return move.captured > 0 ? 1 : std::min(Of(move.next) + 1, kFar);
  }
  int Value(const Board& board) const { return tables_.Probe(board).value().lower; }

 private:
  static constexpr int kFar = 1000;

  int OfBestMove(const Board& board) const {
    std::vector<int> plies;
    for (const Move& move : LegalMoves(tables_.GetRules(), board)) {
      if (move.captured - Value(move.next) == Value(board)) plies.push_back(Of(move));
    }
    if (plies.empty()) return 0;
    return Value(board) > 0 ? std::ranges::min(plies) : std::ranges::max(plies);
  }

  const Tablebase& tables_;
  std::vector<int> plies_;
};

TEST(Distance, TheSideAheadHurriesAndTheSideBehindResistsLongest) {
  constexpr int kStones = kOptimised ? 6 : 4;
  const Tablebase tables = SolvedTables(Rules::kAwari, kStones);
  const Distances distances(tables, kStones);
  int longest = 0;
  Board board = BoardAt(kStones, 0);
  do {
    const Ranking ranking = ProbeRoot(tables, board);
    if (ranking.moves.empty() || distances.Value(board) == 0) continue;
    ASSERT_EQ(distances.Of(ranking.moves.front().move), distances.Of(board))
        << testing::PrintToString(board.ToPits());
    longest = std::max(longest, distances.Of(board));
  } while (NextBoard(board));
  EXPECT_GT(longest, 20);
  EXPECT_LT(longest, 200);
}

}  // namespace
}  // namespace awari
