#include "db/reader.h"

#include <gtest/gtest.h>
#include <zstd.h>

#include <random>

#include "db/folder.h"
#include "db/table_check.h"
#include "db/table_stream.h"
#include "game/rule_names.h"
#include "reseal.h"
#include "support/made_up_table.h"
#include "support/reference.h"
#include "support/sha256.h"
#include "support/temp_folder.h"
#include "support/write_table.h"

namespace awari {
namespace {

TEST(TableReader, GivesBackWhatWasWritten) {
  const TempFolder folder;
  // Oware 10 has splits of several blocks, and an index of several pages.
  for (const TableId id : {TableId{Rules::kAwari, 0}, {Rules::kZodi, 5}, {Rules::kOware, 10}}) {
    const MemoryTable table = MadeUpTable(id);
    WriteTable(folder.Path(), table);
    const TableReader file(folder.Path(), id);
    EXPECT_TRUE(LoadTable(file).planes == table.planes);
    EXPECT_NO_THROW(CheckTable(file));
    for (const PlaneSummary& summary : file.Header().planes) {
      EXPECT_EQ(ToHex(summary.digest), Sha256Of(table[summary.plane]));
      EXPECT_EQ(summary.histogram[kMaxStones], std::ranges::count(table[summary.plane], 0));
    }
  }
}

TEST(TableReader, ReadsAnyStretchOfASplit) {
  const TempFolder folder;
  WriteTable(folder.Path(), MadeUpTable({Rules::kAwari, 10}));
  const TableReader file(folder.Path(), {Rules::kAwari, 10});
  BlockDecoder decoder;
  SplitReader reader(file, Plane::kValue, 4, decoder);
  std::mt19937_64 random(1);
  for (int round = 0; round < 50; ++round) {
    const std::uint64_t first = random() % SplitSize(10, 4);
    std::vector<std::int8_t> values(1 + random() % (SplitSize(10, 4) - first));
    reader.Read(first, values);
    for (const std::size_t at : {std::size_t{0}, values.size() / 2, values.size() - 1}) {
      const Board board{HalfAt(4, (first + at) / HalfCount(6)),
                        HalfAt(6, (first + at) % HalfCount(6))};
      ASSERT_EQ(values[at], MadeUpBounds(Rules::kAwari, board).estimate);
    }
  }
}

TEST(TableReader, HasTheChecksumsThatTheDocumentDescribes) {
  const TempFolder folder;
  WriteTable(folder.Path(), MadeUpTable({Rules::kOware, 10}));
  const std::string written = ReadBytes(TablePath(folder.Path(), {Rules::kOware, 10}));
  std::string resealed = written;
  resealed[kFirstPlaneAt + 3 * kPlaneBytes] ^= 1;           // the header's checksum
  resealed[kFirstPlaneAt + 3 * kPlaneBytes + 16 + 8] ^= 1;  // the first block's
  Resealer(resealed).All();
  EXPECT_TRUE(resealed == written);
}

TEST(TableReader, IsAPlainZstdFileToo) {
  const TempFolder folder;
  WriteTable(folder.Path(), MadeUpTable({Rules::kAwari, 9}));
  const std::string bytes = ReadBytes(TablePath(folder.Path(), {Rules::kAwari, 9}));
  std::vector<std::int8_t> values(BoardCount(9));
  ASSERT_EQ(ZSTD_decompress(values.data(), values.size(), bytes.data(), bytes.size()),
            values.size());
  EXPECT_EQ(values.back(), MadeUpBounds(Rules::kAwari, {Half::InPit(0, 9), Half()}).estimate);
}

// The files of tests/db/format-1 were written by release 1.0.0 and must never be written again.
TEST(TableReader, StillOpensFormatOne) {
  const std::filesystem::path folder = AWARI_SOURCE_DIR "/tests/db/format-1";
  int planes = 0;
  for (const Rules rules : kAllRules) {
    for (const TableId id : ListTables(folder, rules)) {
      const TableReader file(folder, id);
      EXPECT_NO_THROW(CheckTable(file));
      const MemoryTable table = LoadTable(file);
      for (const CsvRow& row : ReadReference("digests.csv")) {
        if (ParseRules(row[0]) != rules || std::stoi(row[2]) != id.stones) continue;
        EXPECT_EQ(Sha256Of(table[ChoosePlane(rules, row[1])]), row.back());
        ++planes;
      }
    }
  }
  EXPECT_EQ(planes, 4);
}

TEST(SplitGrid, NumbersStretchesBeyondThirtyTwoBits) {
  const SplitGrid grid({Rules::kOware, 48}, 1024);
  const Stretch last = grid.At(grid.Count() - 1);
  EXPECT_EQ(last.plane, Plane::kUpper);
  EXPECT_EQ(last.split, 48);
  EXPECT_EQ(last.End(), SplitSize(48, 48));
  EXPECT_EQ(grid.At(grid.First(Plane::kLower, 25) - 1).End(), SplitSize(48, 24));
  EXPECT_GE(grid.Count() * 1024, 3 * BoardCount(48));
}

}  // namespace
}  // namespace awari
