// The public C and C++ interfaces, through the shared library that other programs link.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <climits>
#include <memory>

#include "awari/awari.h"
#include "awari/database.h"
#include "bench/textbook.h"
#include "db/folder.h"
#include "support/made_up_table.h"
#include "support/reference.h"
#include "support/temp_folder.h"
#include "support/write_table.h"

namespace awari {
namespace {

using OwnedDb = std::unique_ptr<awari_db, decltype(&awari_close)>;

constexpr int kSolvedStones = 7;

// True awari tables, and made-up oware ones.
const std::filesystem::path& SolvedFolder() {
  static const TempFolder folder;
  if (std::filesystem::is_empty(folder.Path())) {
    const auto tables = SolveByTextbook(Rules::kAwari, kSolvedStones, 1);
    for (int stones = 0; stones <= kSolvedStones; ++stones) {
      WriteTable(folder.Path(), {{Rules::kAwari, stones}, {tables[stones]}});
    }
    WriteMadeUpTables(folder.Path(), Rules::kOware, 4);
  }
  return folder.Path();
}

OwnedDb OpenDb(const std::filesystem::path& folder, const awari_options* options = nullptr) {
  awari_db* db = nullptr;
  EXPECT_EQ(awari_open(folder.c_str(), options, &db, nullptr), AWARI_OK);
  return {db, awari_close};
}

class CInterface : public testing::Test {
 protected:
  OwnedDb db = OpenDb(SolvedFolder());
  Pits pits = {1, 1, 0, 0, 0, 0, 0, 1, 0, 0, 0, 0};
  awari_value value{};
  awari_root root{};
  awari_error error{};
};

TEST_F(CInterface, GivesTheReferenceValuesOfBoardsAndMoves) {
  std::vector<Pits> boards;
  std::vector<int> expected;
  for (const CsvRow& row : ReadReference("boards.csv")) {
    if (row[0] != "awari" || BoardOf(row[1]).Stones() > kSolvedStones) continue;
    pits = boards.emplace_back(BoardOf(row[1]).ToPits());
    expected.push_back(std::stoi(row[2]));
    ASSERT_EQ(awari_probe(db.get(), pits.data(), &value, &error), AWARI_OK);
    EXPECT_TRUE(value.known && value.exact);
    EXPECT_EQ(value.lower, expected.back());

    ASSERT_EQ(awari_probe_root(db.get(), pits.data(), nullptr, 0, 0, &root, &error), AWARI_OK);
    EXPECT_EQ(root.value.upper, expected.back());
    EXPECT_EQ(root.move_count, std::count_if(row.begin() + 3, row.end(),
                                             [](const auto& cell) { return !cell.empty(); }));
    for (const awari_move& move : std::span(root.moves, root.move_count)) {
      EXPECT_EQ(move.value.lower, std::stoi(row[3 + move.pit]));
      ASSERT_EQ(awari_probe(db.get(), move.next, &value, &error), AWARI_OK);
      EXPECT_EQ(move.value.lower, move.captured - value.lower);
    }
  }
  ASSERT_GT(boards.size(), 10);
  std::vector<awari_value> values(boards.size());
  ASSERT_EQ(awari_probe_batch(db.get(), boards[0].data(), boards.size(), values.data(), &error),
            AWARI_OK);
  for (std::size_t at = 0; at < boards.size(); ++at) EXPECT_EQ(values[at].estimate, expected[at]);
}

TEST_F(CInterface, NamesAMissingTable) {
  pits[0] = 10;
  EXPECT_EQ(awari_probe(db.get(), pits.data(), &value, &error), AWARI_MISSING);
  EXPECT_THAT(error.message, testing::HasSubstr("awari-12.awt: missing"));
  EXPECT_EQ(awari_probe_batch(db.get(), pits.data(), 1, &value, &error), AWARI_OK);
  EXPECT_FALSE(value.known || value.exact);
  EXPECT_EQ(value.lower, -12);
  EXPECT_EQ(awari_probe_root(db.get(), pits.data(), nullptr, 0, 0, &root, &error), AWARI_MISSING);
  EXPECT_FALSE(root.value.exact);
  EXPECT_EQ(root.move_count, 2);
}

TEST_F(CInterface, TheDistanceFallsByOneAPlyAlongTheRootProbesLine) {
  int long_ways = 0;
  Board board = BoardAt(5, 0);
  do {
    awari_distance here;
    ASSERT_EQ(awari_probe_distance(db.get(), board.ToPits().data(), nullptr, 0, 0, &here, &error),
              AWARI_OK);
    ASSERT_EQ(awari_probe_root(db.get(), board.ToPits().data(), nullptr, 0, 0, &root, &error),
              AWARI_OK);
    ASSERT_EQ(here.value.lower, root.value.lower);
    ASSERT_EQ(here.distance > 0, root.move_count > 0 && root.value.lower != 0);
    if (here.distance <= 1) continue;
    awari_distance next;
    ASSERT_EQ(root.moves[0].captured, 0);
    ASSERT_EQ(awari_probe_distance(db.get(), root.moves[0].next, nullptr, 0, 0, &next, &error),
              AWARI_OK);
    ASSERT_EQ(next.distance, here.distance - 1);
    long_ways += here.distance > 10 ? 1 : 0;
  } while (NextBoard(board));
  EXPECT_GT(long_ways, 0);

  awari_distance beyond;
  EXPECT_EQ(awari_probe_distance(db.get(), Pits{4, 4, 0, 0, 0, 0, 4}.data(), nullptr, 0, 0, &beyond,
                                 &error),
            AWARI_MISSING);
  EXPECT_EQ(beyond.distance, 0);
  EXPECT_EQ(awari_probe_distance(db.get(), pits.data(), nullptr, 0, 0, nullptr, &error),
            AWARI_BAD_INPUT);
}

TEST_F(CInterface, PreloadsWhatFitsItsBudgetAndCallsOnlyMeetingBoundsExact) {
  awari_options options = awari_default_options();
  options.rules = AWARI_RULES_OWARE;
  options.resident_bytes = 3 * 455;  // the tables of 0 to 3 stones
  options.preload = true;
  const OwnedDb oware = OpenDb(SolvedFolder(), &options);
  awari_coverage coverage;
  ASSERT_EQ(awari_get_coverage(oware.get(), &coverage, &error), AWARI_OK);
  EXPECT_EQ(coverage.stones, 4);
  EXPECT_EQ(coverage.resident_stones, 3);
  Board board = BoardAt(3, 0);
  do {
    ASSERT_EQ(awari_probe_resident(oware.get(), board.ToPits().data(), &value), AWARI_OK);
    ASSERT_EQ(Bounds::Of(value.lower, value.upper, value.estimate),
              MadeUpBounds(Rules::kOware, board));
    ASSERT_EQ(value.exact, value.lower == value.upper);
  } while (NextBoard(board));
  EXPECT_EQ(awari_probe_resident(db.get(), pits.data(), &value), AWARI_NOT_RESIDENT);
  ++pits[11];
  EXPECT_EQ(awari_probe_resident(oware.get(), pits.data(), &value), AWARI_NOT_RESIDENT);
}

TEST_F(CInterface, TakesTheHistoryIntoAccount) {
  // After these moves the table says -3, but the only move left repeats the start.
  std::vector<Pits> history;
  Board board = Board::FromPits(pits);
  const auto play = [&](char letter) {
    history.push_back(board.ToPits());
    const auto moves = Successors(Rules::kAwari, board);
    board = std::ranges::find(moves, std::tolower(letter) - 'a', &Successor::pit)->next;
  };
  const auto probe_root = [&] {
    return awari_probe_root(db.get(), board.ToPits().data(), history[0].data(), history.size(), 0,
                            &root, &error);
  };
  for (const char letter : std::string("BbAcCdDeEfF")) play(letter);
  ASSERT_EQ(awari_probe(db.get(), board.ToPits().data(), &value, &error), AWARI_OK);
  EXPECT_EQ(value.lower, -3);
  ASSERT_EQ(probe_root(), AWARI_OK);
  EXPECT_TRUE(root.value.exact);
  EXPECT_EQ(root.value.lower, 0);

  play(static_cast<char>('a' + root.moves[0].pit));
  EXPECT_EQ(probe_root(), AWARI_BAD_INPUT);
  EXPECT_THAT(error.message, testing::HasSubstr("the game is over"));
  history[1] = Board::FromPits(history[1]).Turned().ToPits();
  history.erase(history.begin());
  EXPECT_EQ(probe_root(), AWARI_BAD_INPUT);
  EXPECT_THAT(error.message, testing::HasSubstr("as its own mover saw it"));
}

TEST_F(CInterface, RefusesImpossibleBoardsWhoseSumsWouldWrap) {
  for (const Pits& bad : {Pits{49}, Pits{255, 1}, Pits{128, 0, 0, 0, 0, 0, 128},
                          Pits{63, 63, 63, 63, 4}, Pits{4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 4, 5}}) {
    EXPECT_EQ(awari_probe(db.get(), bad.data(), &value, &error), AWARI_BAD_INPUT);
    EXPECT_THAT(error.message, testing::HasSubstr("48 stones"));
    EXPECT_EQ(awari_probe_resident(db.get(), bad.data(), &value), AWARI_BAD_INPUT);
    EXPECT_EQ(awari_probe_batch(db.get(), bad.data(), 1, &value, nullptr), AWARI_BAD_INPUT);
    EXPECT_EQ(awari_probe_root(db.get(), bad.data(), nullptr, 0, 0, &root, nullptr),
              AWARI_BAD_INPUT);
    EXPECT_EQ(awari_probe_root(db.get(), pits.data(), bad.data(), 1, 0, &root, nullptr),
              AWARI_BAD_INPUT);
  }
  EXPECT_EQ(awari_probe(db.get(), Pits{48}.data(), &value, &error), AWARI_MISSING);
}

TEST_F(CInterface, ProbesByWindowAndFromTheCacheAndCountsBoth) {
  EXPECT_EQ(awari_probe_cached(db.get(), pits.data(), &value), AWARI_NOT_CACHED);
  ASSERT_EQ(awari_probe_window(db.get(), pits.data(), 3, INT_MAX, &value, &error), AWARI_OK);
  EXPECT_TRUE(value.upper == 3 && !value.exact);  // three stones, so nothing had to be read
  EXPECT_EQ(awari_probe_cached(db.get(), pits.data(), &value), AWARI_NOT_CACHED);
  awari_value by_window;
  ASSERT_EQ(awari_probe_window(db.get(), pits.data(), INT_MIN, INT_MAX, &by_window, &error),
            AWARI_OK);
  ASSERT_EQ(awari_probe_cached(db.get(), pits.data(), &value), AWARI_OK);
  EXPECT_TRUE(value.exact && by_window.exact && value.lower == by_window.lower);
  EXPECT_EQ(awari_probe_window(db.get(), Pits{12}.data(), 2, 3, &value, &error), AWARI_MISSING);
  awari_counters counters;
  ASSERT_EQ(awari_get_counters(db.get(), &counters), AWARI_OK);
  EXPECT_EQ(std::tuple(counters.hits, counters.misses, counters.blocks), std::tuple(1U, 3U, 1U));
}

TEST_F(CInterface, RefusesNullPointersAndBadOptions) {
  awari_db* const open = db.get();
  awari_db* other = open;
  awari_coverage coverage;
  const awari_options wrapping{.rules = 256};
  const awari_options negative{.rules = -1};
  for (const awari_status status : {
           awari_open(nullptr, nullptr, &other, &error),
           awari_open(".", nullptr, nullptr, &error),
           awari_open("", nullptr, &other, &error),
           awari_open("no such folder", nullptr, &other, &error),
           awari_open(".", &wrapping, &other, &error),
           awari_open(".", &negative, &other, &error),
           awari_get_coverage(nullptr, &coverage, &error),
           awari_get_coverage(open, nullptr, &error),
           awari_probe(nullptr, pits.data(), &value, &error),
           awari_probe(open, nullptr, &value, &error),
           awari_probe(open, pits.data(), nullptr, &error),
           awari_probe_resident(nullptr, pits.data(), &value),
           awari_probe_resident(open, nullptr, &value),
           awari_probe_resident(open, pits.data(), nullptr),
           awari_probe_cached(nullptr, pits.data(), &value),
           awari_probe_cached(open, Pits{49}.data(), &value),
           awari_probe_window(nullptr, pits.data(), 0, 1, &value, &error),
           awari_probe_window(open, pits.data(), 1, 1, &value, &error),
           awari_probe_window(open, Pits{49}.data(), 0, 1, &value, &error),
           awari_get_counters(open, nullptr),
           awari_probe_batch(nullptr, pits.data(), 1, &value, &error),
           awari_probe_batch(open, nullptr, 1, &value, &error),
           awari_probe_batch(open, pits.data(), 1, nullptr, &error),
           awari_probe_batch(open, pits.data(), SIZE_MAX, &value, &error),
           awari_probe_root(nullptr, pits.data(), nullptr, 0, 0, &root, &error),
           awari_probe_root(open, nullptr, nullptr, 0, 0, &root, &error),
           awari_probe_root(open, pits.data(), nullptr, 1, 0, &root, &error),
           awari_probe_root(open, pits.data(), nullptr, 0, 0, nullptr, &error),
       }) {
    EXPECT_EQ(status, AWARI_BAD_INPUT);
  }
  EXPECT_EQ(other, nullptr);
  EXPECT_EQ(awari_probe_batch(open, nullptr, 0, nullptr, &error), AWARI_OK);
  awari_close(nullptr);
}

TEST_F(CInterface, ReportsADamagedTableAndGoesOn) {
  const TempFolder folder;
  std::filesystem::copy(SolvedFolder(), folder.Path());
  std::filesystem::resize_file(TablePath(folder.Path(), {Rules::kAwari, 3}), 1000);
  db = OpenDb(folder.Path());
  EXPECT_EQ(awari_probe(db.get(), pits.data(), &value, &error), AWARI_DAMAGED);
  EXPECT_THAT(error.message, testing::HasSubstr("awari-03.awt: damaged"));
  ++pits[0];
  EXPECT_EQ(awari_probe(db.get(), pits.data(), &value, &error), AWARI_OK);

  const awari_options preload{.preload = true, .resident_bytes = 1 << 20};
  awari_db* other = nullptr;
  EXPECT_EQ(awari_open(folder.Path().c_str(), &preload, &other, &error), AWARI_DAMAGED);
}

TEST(Database, ThrowsAnErrorThatCanBeCaughtOutsideTheLibrary) {
  const Database database(SolvedFolder());
  const Board beyond_its_pits{Half(std::uint64_t{1} << 56), Half()};
  EXPECT_THROW(database.Probe(beyond_its_pits), Error);
  EXPECT_THROW(Successors(Rules::kAwari, beyond_its_pits), Error);
  EXPECT_FALSE(database.ProbeResident(beyond_its_pits));
}

TEST(Database, KeepsItsFolderWhenTheProgramChangesDirectory) {
  const std::filesystem::path before = std::filesystem::current_path();
  std::filesystem::current_path(SolvedFolder());
  const Database database(".");
  std::filesystem::current_path(before);
  EXPECT_EQ(database.CoveredStones(), kSolvedStones);
}

}  // namespace
}  // namespace awari
