// The root probe's ranking, and what it says when tables or time are lacking.
#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

#include "engine/random_boards.h"
#include "probe/root/root.h"
#include "support/reference.h"
#include "support/solved_tables.h"
#include "support/temp_folder.h"
#include "support/write_table.h"

namespace awari {
namespace {

TEST(Ranking, GivesTheMoveValuesOfRomeinAndBal) {
  if (!kOptimised) GTEST_SKIP() << "16 stones take too long to solve under a sanitizer";
  const Ranking ranking =
      ProbeRoot(SolvedTables(Rules::kAwari, 16), BoardOf("1 1 1 1 1 2 4 2 3 0 0 0"));
  EXPECT_EQ(ranking.bounds, Bounds::Exactly(0));
  EXPECT_EQ(ranking.moves.front().move.pit, 5);
  ASSERT_EQ(ranking.moves.size(), 6);
  const std::array<int, kRowPits> published = {-1, -1, -2, -2, -2, 0};
  for (const auto& [move, bounds] : ranking.moves) {
    EXPECT_EQ(bounds, Bounds::Exactly(published[move.pit]));
  }
  EXPECT_TRUE(std::ranges::is_sorted(ranking.moves, std::greater(),
                                     [](const RankedMove& ranked) { return ranked.bounds.lower; }));
}

TEST(Ranking, ABoardWithoutMovesNeedsNoTable) {
  const Ranking ranking =
      ProbeRoot(SolvedTables(Rules::kAwari, -1), BoardOf("0 0 0 0 0 0 9 9 9 0 0 0"));
  EXPECT_EQ(ranking.bounds, Bounds::Exactly(-27));
  EXPECT_TRUE(ranking.moves.empty());
  EXPECT_FALSE(ranking.missing);
}

TEST(Ranking, BeyondTheTablesOnlyCapturesAreKnown) {
  const Tablebase tables = SolvedTables(Rules::kAwari, 4);
  const Ranking ranking = ProbeRoot(tables, BoardOf("2 0 0 0 0 1 1 0 0 2 0 0"));
  EXPECT_EQ(ranking.missing, 6);
  ASSERT_EQ(ranking.moves.size(), 2);
  EXPECT_EQ(ranking.moves[0].bounds, Bounds::OfMove(2, *tables.Probe(ranking.moves[0].move.next)));
  EXPECT_EQ(ranking.moves[1].bounds, Bounds::Of(-6, 6, 0));
  EXPECT_EQ(ranking.bounds.upper, 6);
}

TEST(Ranking, AMissingSmallerTableIsNamedAndNeverMisleads) {
  const Tablebase whole = SolvedTables(Rules::kAwari, 6);
  const TempFolder folder;
  for (const int stones : {0, 1, 2, 3, 6}) {
    WriteTable(folder.Path(), *SolvedTable({Rules::kAwari, stones}));
  }
  const Tablebase holed({.folder = folder.Path()});
  Random random(3);
  int named = 0;
  for (int sample = 0; sample < 200; ++sample) {
    const Board board = RandomBoard(Rules::kAwari, 6, random);
    const Ranking ranking = ProbeRoot(holed, board);
    const Ranking truth = ProbeRoot(whole, board);
    ASSERT_EQ(ranking.bounds, truth.bounds);
    ASSERT_EQ(ranking.missing.value_or(4), 4);
    ASSERT_TRUE(ranking.missing || ranking.moves[0].move.pit == truth.moves[0].move.pit);
    named += ranking.missing ? 1 : 0;
  }
  EXPECT_GT(named, 0);
}

TEST(Ranking, ASearchThatIsCutShortStillKeepsTheValueAndSaysSo) {
  const Tablebase tables = SolvedTables(Rules::kAwari, 6);
  const std::atomic<bool> stop = true;
  for (const RootOptions& options :
       {RootOptions{.budget = {{.stop = &stop}}}, RootOptions{Budget::For({})},
        RootOptions{.budget = {.nodes = 0}}}) {
    Random random(4);
    int without_progress = 0;
    for (int sample = 0; sample < 200; ++sample) {
      const Board board = RandomBoard(Rules::kAwari, 6, random);
      const Ranking ranking = ProbeRoot(tables, board, {}, options);
      ASSERT_EQ(ranking.bounds, tables.Probe(board));
      ASSERT_EQ(ranking.moves[0].bounds, ranking.bounds);
      if (!ranking.progress) {
        ++without_progress;
      } else if (ranking.bounds.lower > 0) {
        ASSERT_EQ(ranking.moves[0].move.pit, ProbeRoot(tables, board).moves[0].move.pit);
      }
    }
    EXPECT_GT(without_progress, 10);
  }
}

}  // namespace
}  // namespace awari
