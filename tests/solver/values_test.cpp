#include <gtest/gtest.h>

#include "bench/textbook.h"
#include "builds.h"
#include "db/table_check.h"
#include "game/rule_names.h"
#include "solver/build/on_demand_tables.h"
#include "support/reference.h"
#include "support/temp_folder.h"

namespace awari {
namespace {

TEST(Values, MatchTheReferenceDigestsAndLinckesHistograms) {
  constexpr int kStones = kSlowBuild ? 11 : 18;
  const TempFolder folder;
  for (const Rules rules : kAllRules) {
    BuildTables({.folder = folder.Path(), .rules = rules, .stones = kStones, .threads = 2});
  }

  int digests = 0;
  for (const CsvRow& row : ReadReference("digests.csv")) {
    if (std::stoi(row[2]) > kStones) continue;
    const TableReader table(folder.Path(), {ParseRules(row[0]), std::stoi(row[2])});
    for (const PlaneSummary& summary : table.Header().planes) {
      if (PlaneName(summary.plane) != row[1]) continue;
      EXPECT_EQ(ToHex(DigestOf(table, summary.plane)), row[3])
          << row[0] << " " << row[1] << " " << row[2];
      ++digests;
    }
  }
  EXPECT_EQ(digests, kSlowBuild ? 60 : 87);

  std::map<int, Histogram> expected;
  for (const CsvRow& row : ReadReference("awari-histograms.csv")) {
    expected[std::stoi(row[0])][std::stoi(row[1]) + kMaxStones] = std::stoull(row[2]);
  }
  for (int stones = 0; stones <= kStones; ++stones) {
    const TableReader table(folder.Path(), {Rules::kAwari, stones});
    EXPECT_EQ(table.Header().planes[0].histogram, expected[stones]) << stones;
  }
}

TEST(Values, SolvedInMemoryMatchTheTextbook) {
  constexpr int kStones = kSlowBuild ? 7 : 11;
  OnDemandTables small;
  for (const Rules rules : kAllRules) {
    const std::vector<TextbookTable> textbook = SolveByTextbook(rules, kStones, 1);
    for (int stones = kStones; stones >= 0; --stones) {
      EXPECT_TRUE((*small.Get({rules, stones}))[Plane::kValue] == textbook[stones])
          << RulesName(rules) << " " << stones;
    }
  }
}

// The percentage of boards whose opponent has an empty pit on which the bounds meet.
double ShareOfMeetingBounds(const MemoryTable& table) {
  double boards = 0;
  double meeting = 0;
  Board board = BoardAt(table.id.stones, 0);
  std::size_t index = 0;
  do {
    bool has_empty_pit = false;
    for (int pit = 0; pit < kRowPits; ++pit) has_empty_pit |= board.opponent[pit] == 0;
    boards += has_empty_pit ? 1 : 0;
    meeting += has_empty_pit && table[Plane::kLower][index] == table[Plane::kUpper][index] ? 1 : 0;
    ++index;
  } while (NextBoard(board));
  return 100 * meeting / boards;
}

TEST(Values, OwareBoundsMeetAsOftenAsPublishedWithSmallgames) {
  OnDemandTables small;
  for (const auto& [stones, share] : {std::pair{4, 72.8}, {8, 61.1}, {12, 18.7}, {16, 6.5}}) {
    if (kSlowBuild && stones > 8) break;
    EXPECT_NEAR(ShareOfMeetingBounds(*small.Get({Rules::kOware, stones})), share, 0.05) << stones;
  }
}

}  // namespace
}  // namespace awari
