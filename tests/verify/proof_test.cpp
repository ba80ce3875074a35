#include <gtest/gtest.h>

#include <algorithm>
#include <map>
#include <random>
#include <utility>

#include "awari/error.h"
#include "game/rule_names.h"
#include "indexer/index.h"
#include "support/reference.h"
#include "support/sha256.h"
#include "verify/prover.h"
#include "verify/recurrence.h"
#include "verify/spot_check.h"

namespace awari {
namespace {

#ifdef NDEBUG
constexpr int kProofStones = 7;
#else
constexpr int kProofStones = 5;
#endif

using Tables = std::vector<MemoryTable>;

TableLookup LookupIn(const Tables& tables) {
  return [&tables](Plane plane, const Board& board) {
    return tables[board.Stones()][plane][BoardIndex(board)];
  };
}

// Replaces each number of the last table by its best move until all of them agree with their moves.
// From what endless play is worth that gives the true table; from other starts, loops keep theirs.
void Settle(Tables& tables) {
  MemoryTable& table = tables.back();
  const TableLookup lookup = LookupIn(tables);
  for (bool changed = true; changed;) {
    changed = false;
    Board board = BoardAt(table.id.stones, 0);
    do {
      for (const Plane plane : PlanesOf(table.id.rules)) {
        const int worth = BoardWorth(plane, board, LegalMoves(table.id.rules, board), lookup);
        changed |= std::exchange(table[plane][BoardIndex(board)], worth) != worth;
      }
    } while (NextBoard(board));
  }
}

Tables TrueTables(Rules rules, int max_stones) {
  static std::map<Rules, Tables> solved;
  Tables& tables = solved[rules];
  for (int stones = static_cast<int>(tables.size()); stones <= max_stones; ++stones) {
    MemoryTable& table = tables.emplace_back(MemoryTable{{rules, stones}});
    const int starts[] = {0, -stones, stones};
    for (const Plane plane : PlanesOf(rules)) {
      table[plane].assign(BoardCount(stones), starts[static_cast<int>(plane)]);
    }
    Settle(tables);
  }
  return {tables.begin(), tables.begin() + max_stones + 1};
}

std::optional<Flaw> ProveAll(const Tables& tables) {
  Prover prover(2);
  for (const MemoryTable& table : tables) {
    if (auto flaw = prover.Prove(table)) return flaw;
  }
  return std::nullopt;
}

std::optional<Flaw> CheckEveryBoard(const Tables& tables) {
  const TableId id = tables.back().id;
  return SpotCheck(id, LookupIn(tables), BoardCount(id.stones), 1);
}

void ExpectOnlyTheProofSeesALoop(const Tables& tables) {
  EXPECT_FALSE(CheckEveryBoard(tables)) << "the table should agree with itself";
  const std::optional<Flaw> flaw = ProveAll(tables);
  ASSERT_TRUE(flaw);
  EXPECT_FALSE(flaw->expected);
  EXPECT_NE(Describe(*flaw).find("loop"), std::string::npos);
}

TEST(Proof, AcceptsTheTablesThatHaveTheReferenceDigests) {
  for (const Rules rules : kAllRules) {
    const Tables tables = TrueTables(rules, kProofStones);
    std::size_t compared = 0;
    for (const CsvRow& row : ReadReference("digests.csv")) {
      for (const Plane plane : PlanesOf(rules)) {
        if (row[0] != RulesName(rules) || row[1] != PlaneName(plane)) continue;
        if (std::stoi(row[2]) != kProofStones) continue;
        EXPECT_EQ(Sha256Of(tables.back()[plane]), row[3]);
        ++compared;
      }
    }
    EXPECT_EQ(compared, PlanesOf(rules).size());
    EXPECT_FALSE(ProveAll(tables));
    EXPECT_FALSE(CheckEveryBoard(tables));
  }
}

TEST(Proof, RejectsAnyOneWrongNumber) {
  std::mt19937_64 random(7);
  for (const Rules rules : kAllRules) {
    for (const Plane plane : PlanesOf(rules)) {
      for (int trial = 0; trial < 20; ++trial) {
        Tables tables = TrueTables(rules, 4);
        tables.back()[plane][random() % BoardCount(4)] += static_cast<int>(1 + random() % 255);
        EXPECT_TRUE(ProveAll(tables));
        EXPECT_TRUE(CheckEveryBoard(tables));
      }
    }
  }
}

TEST(Proof, NamesTheBoardAndBothNumbers) {
  Tables tables = TrueTables(Rules::kAwari, 1);
  // With no move to make, the mover leaves the one stone to the opponent.
  tables[1][Plane::kValue][BoardIndex(BoardOf("0 0 0 0 0 0 0 0 0 0 0 1"))] = 1;
  const std::optional<Flaw> flaw = ProveAll(tables);
  ASSERT_TRUE(flaw);
  EXPECT_EQ(Describe(*flaw),
            "the board 0 0 0 0 0 0 0 0 0 0 0 1 has the value 1, but its moves give -1");
}

// Two stones on opposite pits chase each other round the board for ever, so the value is 0.
TEST(Proof, RejectsALoopThatCarriesAFalseValue) {
  Tables tables = TrueTables(Rules::kAwari, 2);
  std::vector<std::int8_t>& values = tables.back()[Plane::kValue];
  const Board start = BoardOf("0 0 0 0 0 1 0 0 0 0 0 1");
  ASSERT_EQ(values[BoardIndex(start)], 0);
  int claim = 2;
  Board board = start;
  do {
    values[BoardIndex(board)] = claim;
    board = LegalMoves(Rules::kAwari, board)[0].next;
    claim = -claim;
  } while (board != start && values[BoardIndex(board)] == 0);
  Settle(tables);
  ASSERT_NE(values[BoardIndex(start)], 0);
  ExpectOnlyTheProofSeesALoop(tables);
}

// The even-split values satisfy the equation of the bounds too, but neither side can force them.
TEST(Proof, RejectsBoundsThatOnlyEndlessPlayKeeps) {
  Tables tables = TrueTables(Rules::kOware, 2);
  MemoryTable& table = tables.back();
  ASSERT_NE(table[Plane::kLower], table[Plane::kValue]);
  table[Plane::kLower] = table[Plane::kUpper] = table[Plane::kValue];
  ExpectOnlyTheProofSeesALoop(tables);
}

TEST(Proof, RejectsBoundsThatAreOneStoneTooTight) {
  int false_tables = 0;
  for (int stones = 2; stones <= kProofStones; ++stones) {
    Tables tables = TrueTables(Rules::kOware, stones);
    for (std::int8_t& lower : tables.back()[Plane::kLower])
      lower = std::max<int>(lower, 1 - stones);
    for (std::int8_t& upper : tables.back()[Plane::kUpper])
      upper = std::min<int>(upper, stones - 1);
    Settle(tables);
    if (tables.back().planes == TrueTables(Rules::kOware, stones).back().planes) continue;
    ExpectOnlyTheProofSeesALoop(tables);
    ++false_tables;
  }
  EXPECT_GT(false_tables, 0) << "no loop kept its false bound";
}

TEST(Proof, NamesASmallerTableThatItLacks) {
  Tables tables = TrueTables(Rules::kZodi, 4);
  tables.erase(tables.begin() + 2);
  try {
    ProveAll(tables);
    FAIL() << "proved without the table of 2 stones";
  } catch (const Error& error) {
    EXPECT_EQ(error.Code(), ErrorCode::kMissingTable);
    EXPECT_NE(std::string(error.what()).find("of 2 stones"), std::string::npos);
  }
}

TEST(Proof, StatesAByteABoardAndABitForTheLargestTable) {
  EXPECT_EQ(ProofMemory({Rules::kAwari, 2}), 1U + 12 + 78 + 16);
  EXPECT_EQ(ProofMemory({Rules::kOware, 2}), 3U * (1 + 12 + 78 + 16));
}

TEST(SpotCheck, SamplesTheWholeOfATableThatIsNotInMemory) {
  int fullest_first_pit = 0;
  const TableLookup all_drawn = [&](Plane, const Board& board) {
    fullest_first_pit = std::max(fullest_first_pit, board[0]);
    return 0;
  };
  for (std::uint64_t seed = 0; seed < 50; ++seed) {
    const std::optional<Flaw> flaw = SpotCheck({Rules::kAwari, 48}, all_drawn, 1000, seed);
    ASSERT_TRUE(flaw);
    EXPECT_EQ(flaw->board.Stones(), 48);
    EXPECT_NE(flaw->expected, 0);
  }
  EXPECT_GT(fullest_first_pit, 10);  // the first 2^32 boards have none there
}

}  // namespace
}  // namespace awari
