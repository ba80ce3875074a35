// A folder with the tables of the full game, as sparse files that hold a few real blocks each.
#include <gtest/gtest.h>
#include <sys/resource.h>

#include "awari/database.h"
#include "db/dictionary.h"
#include "db/encoder.h"
#include "db/folder.h"
#include "engine/search/alpha_beta.h"
#include "probe/lookup/tablebase.h"
#include "solver/build/plan.h"
#include "support/format_one.h"
#include "support/temp_folder.h"

namespace awari {
namespace {

// The last of the largest split, whose place needs more than 32 bits from 42 stones up.
Board FarBoard(int stones) {
  return {Half::InPit(0, stones / 2), Half::InPit(0, stones - stones / 2)};
}

// The stretch that ends with that board, where it is worth `value`.
std::vector<std::int8_t> FarValues(int stones, std::uint64_t length, int value) {
  std::vector<std::int8_t> values(IndexInSplit(FarBoard(stones)) % length + 1);
  values.back() = static_cast<std::int8_t>(value);
  return values;
}

void WriteSparseTable(const std::filesystem::path& folder, int stones, int value,
                      std::uint32_t format = kFormatVersion) {
  TableHeader header{.id = {Rules::kAwari, stones}, .planes = {{Plane::kValue}}};
  const auto last_of_split = [&](std::uint64_t length) {
    return SplitGrid(header.id, length).First(Plane::kValue, stones / 2 + 1) - 1;
  };
  if (format == 1) {
    FormatOneFile file(folder, header.id);
    file.SkipTo(last_of_split(FormatOneFile::kBlockValues));
    file.AddBlock(FarValues(stones, FormatOneFile::kBlockValues, value));
    return file.Finish(header.planes);
  }
  header.planes[0].dictionary = DictionaryFor(Rules::kAwari, Plane::kValue);
  header.bytes = EncodeHeader(header).size();
  const LayoutOfFormat2 layout(header);
  EncodedPart part;
  PartEncoder(layout, header.planes[0].dictionary)
      .Encode(last_of_split(kPartValues), FarValues(stones, kPartValues, value), part);
  const std::uint64_t offset = layout.FirstBlockOffset() + part.number * kPartValues / 2;
  header.file_bytes = offset + part.summary.bytes;
  const File file(TablePath(folder, header.id), File::Mode::kReplace);
  file.WriteAt(0, EncodeHeader(header));
  file.WriteAt(layout.PageExtent(part.number).offset,
               layout.EncodePage(part.number, offset, part.lengths));
  file.WriteAt(offset, part.Blocks());
}

class FewDescriptors : public testing::Test {
 protected:
  void SetUp() override {
    ASSERT_EQ(getrlimit(RLIMIT_NOFILE, &before_), 0);
    const rlimit few{32, before_.rlim_max};
    ASSERT_EQ(setrlimit(RLIMIT_NOFILE, &few), 0);
  }
  void TearDown() override { setrlimit(RLIMIT_NOFILE, &before_); }

 private:
  rlimit before_{};
};

TEST_F(FewDescriptors, ServeEveryTableOfTwoFolders) {
  const TempFolder gains;
  const TempFolder losses;
  const std::vector<TableId> full_game = TablesUpTo(Rules::kAwari, kMaxStones);
  for (const auto [rules, stones] : full_game) {
    WriteSparseTable(gains.Path(), stones, stones);
    WriteSparseTable(losses.Path(), stones, -stones, /*format=*/1);
  }
  const Tablebase first({.folder = gains.Path(), .cache_bytes = 0});
  const Tablebase second({.folder = losses.Path(), .cache_bytes = 0});
  EXPECT_EQ(first.CoveredStones(), kMaxStones);
  EXPECT_EQ(Database(gains.Path()).CoveredStones(), kMaxStones);
  EXPECT_FALSE(first.Probe(FarBoard(kStonesOfNoFullGame)));
  for (int round = 0; round < 2; ++round) {
    for (const auto [rules, stones] : full_game) {
      EXPECT_EQ(first.Probe(FarBoard(stones)), Bounds::Exactly(stones));
      EXPECT_EQ(second.Probe(FarBoard(stones)), Bounds::Exactly(-stones));
    }
  }
}

TEST(FullGame, EachOfItsTablesIsOpenedOnce) {
  const TempFolder folder;
  for (int stones = 0; stones <= kMaxStones; ++stones)
    WriteSparseTable(folder.Path(), stones, stones);
  int openings = 0;
  FileSystem counting = RealFileSystem();
  counting.open = [&](const char* path, int flags, mode_t mode) {
    ++openings;
    return RealFileSystem().open(path, flags, mode);
  };
  const Tablebase tables({.folder = folder.Path(), .cache_bytes = 0, .file_system = &counting});
  for (int round = 0; round < 3; ++round) {
    tables.Refresh();
    for (int stones = 0; stones <= kMaxStones; ++stones) {
      EXPECT_EQ(tables.Probe(FarBoard(stones)), Bounds::Exactly(stones));
    }
  }
  EXPECT_EQ(openings, kMaxStones + 1);
}

TEST(FullGame, TheSearchProbesItsLastTable) {
  const TempFolder folder;
  for (const auto [rules, stones] : TablesUpTo(Rules::kAwari, kMaxStones)) {
    WriteSparseTable(folder.Path(), stones, -7);
  }
  const Tablebase tables({.folder = folder.Path()});
  TranspositionTable hash(1);
  const Board root = BoardAt(kMaxStones, 0);
  const SearchContext context{tables, FittedWeights(), hash, root, {root, {}}};
  const Move move{.next = FarBoard(kMaxStones)};
  EXPECT_EQ(AlphaBeta(context).ScoreRootMove(move, 1, -kInfinity, kInfinity), 7 * kCentistones);
}

}  // namespace
}  // namespace awari
