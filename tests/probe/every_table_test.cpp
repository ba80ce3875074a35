// A folder with the tables of the full game, as sparse files that hold one real block each.
#include <gtest/gtest.h>
#include <sys/resource.h>

#include "awari/database.h"
#include "db/encoder.h"
#include "db/folder.h"
#include "db/layout_1.h"
#include "engine/alpha_beta.h"
#include "probe/lookup/tablebase.h"
#include "solver/build_plan.h"
#include "support/temp_folder.h"

namespace awari {
namespace {

// The last of the largest split, whose place needs more than 32 bits from 42 stones up.
Board FarBoard(int stones) {
  return {Half::InPit(0, stones / 2), Half::InPit(0, stones - stones / 2)};
}

void WriteSparseTable(const std::filesystem::path& folder, int stones, int value) {
  constexpr std::uint64_t kTypicalBlockBytes = 4096;
  TableHeader header{{Rules::kAwari, stones}, 0, {{Plane::kValue}}};
  const LayoutOfFormat1 layout(header);
  const std::uint64_t index = IndexInSplit(FarBoard(stones));
  const std::uint64_t block = layout.BlockOf(Plane::kValue, stones / 2, index);
  std::vector<std::int8_t> values(index % kBlockValues + 1);
  values.back() = static_cast<std::int8_t>(value);
  EncodedBlocks blocks;
  BlockEncoder().Encode(values, blocks);

  const std::uint64_t offset = layout.FirstBlockOffset() + block * kTypicalBlockBytes;
  header.file_bytes = offset + blocks.frames.size();
  std::vector<std::byte> page;
  AppendRecord(page, offset);
  std::array<IndexEntry, 64> entries{};
  entries[block % 64] = blocks.entries.front();
  for (const IndexEntry& entry : entries) AppendRecord(page, entry.checksum);
  for (const IndexEntry& entry : entries) AppendRecord(page, entry.bytes);
  AppendRecord(page, Checksum(page, layout.PageSeed(block / 64)));
  std::vector<std::byte> start = EncodeHeader(header);
  const std::uint64_t index_bytes = layout.FirstBlockOffset() - layout.PageExtent(0).offset;
  AppendRecord(start, SkippableFrame{.bytes = static_cast<std::uint32_t>(index_bytes)});
  const File file(TablePath(folder, header.id), File::Mode::kReplace);
  file.WriteAt(0, start);
  file.WriteAt(layout.PageExtent(block / 64).offset, page);
  file.WriteAt(offset, blocks.frames);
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
    WriteSparseTable(losses.Path(), stones, -stones);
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
