// What a packed table gives when it, or a table that it relies on, is not as it should be.
#include "awari/awari.h"
#include "db/table_check.h"
#include "folders.h"
#include "game/rule_names.h"
#include "probe/root/root.h"
#include "support/made_up_table.h"
#include "support/write_table.h"

namespace awari {
namespace {

constexpr int kSmaller = kStones - 2;

void ProbeSome(const TablebaseOptions& options) {
  const Tablebase tables(options);
  for (const Board& board : SomeBoards(kStones)) {
    ASSERT_EQ(tables.Probe(board), TrueBounds(options.rules, board));
  }
}

class Gap : public testing::TestWithParam<Rules> {};

INSTANTIATE_TEST_SUITE_P(AllRules, Gap, testing::ValuesIn(kAllRules),
                         [](const auto& each) { return std::string(RulesName(each.param)); });

TEST_P(Gap, WidensTheBoundsAndIsNamed) {
  const Rules rules = GetParam();
  for (const int gone : {kSmaller, kSmaller - 3}) {
    const MixedFolder folder(rules, 0);
    std::filesystem::remove(folder.Of(gone, Form::kPacked));
    const Tablebase tables(folder.Options());
    int wider = 0;
    for (const Board& board : SomeBoards(kStones, 4000)) {
      const Bounds truth = TrueBounds(rules, board);
      const auto [found, missing] = tables.Find(board);
      const Bounds bounds = found.value();
      ASSERT_TRUE(bounds.lower <= truth.lower && truth.upper <= bounds.upper);
      ASSERT_TRUE(bounds.lower <= bounds.estimate && bounds.estimate <= bounds.upper);
      ASSERT_TRUE(missing == gone || (!missing && bounds == truth));
      wider += bounds != truth ? 1 : 0;
      const std::optional<int> lower = tables.ProbeLower(board);
      ASSERT_TRUE(lower ? lower == truth.lower : tables.MissingFor(board) == gone);
    }
    EXPECT_THAT(wider, testing::AllOf(testing::Gt(10), testing::Lt(3600)));
  }
}

TEST_P(Gap, LeavesTheRootProbeSound) {
  const Rules rules = GetParam();
  const MixedFolder folder(rules, 0);
  std::filesystem::remove(folder.Of(kSmaller - 1, Form::kPacked));
  const Tablebase tables(folder.Options());
  const auto holds = [](Bounds bounds, Bounds truth) {
    return bounds.lower <= truth.lower && truth.upper <= bounds.upper;
  };
  for (const Board& board : SomeBoards(kStones, 300)) {
    const Ranking ranking = ProbeRoot(tables, board, {}, {.budget = {.nodes = 500}});
    ASSERT_THAT(ranking.missing, testing::AnyOf(std::nullopt, kSmaller - 1));
    ASSERT_TRUE(holds(ranking.bounds, TrueBounds(rules, board)));
    for (const auto& [move, bounds] : ranking.moves) {
      ASSERT_TRUE(holds(bounds, Bounds::OfMove(move.captured, TrueBounds(rules, move.next))));
    }
  }
}

TEST(Reliance, CReturnsTheWiderBoundsWithTheMissingTable) {
  const MixedFolder folder(Rules::kAwari, kStones);
  std::filesystem::remove(folder.Of(kSmaller));
  awari_db* db = nullptr;
  ASSERT_EQ(awari_open(folder.Path().c_str(), nullptr, &db, nullptr), AWARI_OK);
  int named = 0;
  for (const Board& board : SomeBoards(kStones)) {
    awari_value value{};
    awari_error error{};
    const awari_status status = awari_probe(db, board.ToPits().data(), &value, &error);
    EXPECT_TRUE(value.known);
    EXPECT_EQ(status, value.exact ? AWARI_OK : AWARI_MISSING);
    named += std::string(error.message).starts_with(folder.Of(kSmaller).string()) ? 1 : 0;
  }
  EXPECT_GT(named, 10);
  awari_close(db);
}

TEST(Reliance, ASmallerTableOfEitherFormatMustHaveTheSameValues) {
  const MemoryTable& right = *SolvedTable({Rules::kAwari, kSmaller});
  MemoryTable other = right;
  std::ranges::reverse(other[Plane::kValue]);  // which keeps its histogram
  for (const std::uint32_t format : kAllFormats) {
    for (const std::uint64_t resident_bytes : {0, 1 << 20}) {
      const MixedFolder folder(Rules::kAwari, kStones);
      TablebaseOptions options = folder.Options();
      options.resident_bytes = resident_bytes;
      WriteTable(folder.Path(), right, format);
      ProbeSome(options);
      WriteTable(folder.Path(), other, format);
      EXPECT_THAT([&] { ProbeSome(options); },
                  FailsWith(ErrorCode::kDamagedTable,
                            "other values than those of " + folder.Of(kSmaller).string()));
    }
  }
}

TEST(Reliance, ASmallerTableThatIsReplacedLaterIsCheckedAgain) {
  const MixedFolder folder(Rules::kAwari, kStones);
  const Tablebase tables(folder.Options());
  const auto probe = [&] {
    for (const Board& board : SomeBoards(kStones)) tables.Probe(board);
  };
  probe();
  WriteTable(folder.Path(), MadeUpTable({Rules::kAwari, kSmaller}));
  tables.Refresh();
  EXPECT_THAT(probe, FailsWith(ErrorCode::kDamagedTable, "other values"));
}

TEST(Reliance, NoChangedByteGivesAWrongValue) {
  for (const int stones : {kStones, kSmaller}) {
    const MixedFolder folder(Rules::kAwari, kSmaller);
    const TableFile file{{Rules::kAwari, stones}, Form::kPacked, folder.Of(stones, Form::kPacked)};
    const std::string whole = ReadBytes(file.path);
    for (std::size_t at = 0; at < whole.size();
         at += at < 48 ? 3 : whole.size() / (kOptimised ? 40 : 10)) {
      std::string bytes = whole;
      bytes[at] ^= 4;
      WriteBytes(file.path, bytes);
      EXPECT_THAT([&] { CheckTable(TableReader(file)); },
                  FailsWith(ErrorCode::kDamagedTable, "--repair --pack"));
      try {
        ProbeSome(folder.Options());
      } catch (const Error& error) {
        EXPECT_THAT(error.what(), testing::StartsWith(file.path.string() + ": damaged"));
      }
    }
  }
}

TEST(Reliance, AFileUnderTheOtherFormsNameIsRefused) {
  const MixedFolder folder(Rules::kAwari, kStones);
  std::filesystem::rename(folder.Of(kStones, Form::kPacked), folder.Of(kStones));
  EXPECT_THAT([&] { ProbeSome(folder.Options()); },
              FailsWith(ErrorCode::kDamagedTable, "its name is wrong"));
}

}  // namespace
}  // namespace awari
