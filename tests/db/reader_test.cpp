#include "db/reader.h"

#include <gtest/gtest.h>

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

class Format : public testing::TestWithParam<std::uint32_t> {
 protected:
  TableReader Written(const MemoryTable& table) const {
    WriteTable(folder.Path(), table, GetParam());
    return {folder.Path(), table.id};
  }

  // The files there were written by the first release of each format, and are never written again.
  static std::filesystem::path Fixtures() {
    return AWARI_SOURCE_DIR "/tests/db/format-" + std::to_string(GetParam());
  }

  TempFolder folder;
};

INSTANTIATE_TEST_SUITE_P(, Format, testing::ValuesIn(kAllFormats),
                         testing::PrintToStringParamName());

// The smallest with splits of more than one index page.
const MemoryTable& LongTable() {
  static const MemoryTable table = MadeUpTable({Rules::kAwari, 14});
  return table;
}

TEST_P(Format, GivesBackWhatWasWritten) {
  for (const TableId id : {TableId{Rules::kAwari, 0}, {Rules::kZodi, 5}, {Rules::kOware, 10}}) {
    const MemoryTable table = MadeUpTable(id);
    const TableReader file = Written(table);
    EXPECT_EQ(file.Header().format, GetParam());
    EXPECT_TRUE(LoadTable(file).planes == table.planes);
    EXPECT_NO_THROW(CheckTable(file));
    for (const PlaneSummary& summary : file.Header().planes) {
      EXPECT_EQ(ToHex(DigestOf(file, summary.plane)), Sha256Of(table[summary.plane]));
      EXPECT_EQ(summary.histogram[kMaxStones], std::ranges::count(table[summary.plane], 0));
    }
  }
}

TEST_P(Format, ReadsAnyStretchOfASplit) {
  const TableReader file = Written(LongTable());
  BlockDecoder decoder;
  SplitReader reader(file, Plane::kValue, 7, decoder);
  const std::uint64_t size = SplitSize(14, 7);
  std::mt19937_64 random(1);
  std::uint64_t first = 0;
  for (int round = 0; round < 200; ++round) {
    if (random() % 2 == 0 || first == size) first = random() % size;
    std::vector<std::int8_t> values(1 + (random() % (size - first) >> random() % 12));
    reader.Read(first, values);
    ASSERT_TRUE(values == ValuesOf(LongTable(), {Plane::kValue, 7, first, values.size()})) << round;
    first += values.size();
  }
}

TEST_P(Format, HasTheFingerprintThatTheDocumentDescribes) {
  constexpr std::uint64_t kPart = 524288;
  for (const MemoryTable& table : {LongTable(), MadeUpTable({Rules::kOware, 3})}) {
    std::vector<std::int8_t> hashes;
    for (const Plane plane : PlanesOf(table.id.rules)) {
      for (int split = 0; split <= table.id.stones; ++split) {
        const std::uint64_t size = SplitSize(table.id.stones, split);
        for (std::uint64_t first = 0; first < size; first += kPart) {
          const std::string hex =
              Sha256Of(ValuesOf(table, {plane, split, first, std::min(kPart, size - first)}));
          for (std::size_t at = 0; at < hex.size(); at += 2) {
            hashes.push_back(static_cast<std::int8_t>(std::stoi(hex.substr(at, 2), nullptr, 16)));
          }
        }
      }
    }
    EXPECT_EQ(ToHex(FingerprintOf(Written(table))), Sha256Of(hashes));
  }
}

TEST_P(Format, HasTheChecksumsThatTheDocumentDescribes) {
  for (const MemoryTable& table : {LongTable(), MadeUpTable({Rules::kOware, 5})}) {
    WriteTable(folder.Path(), table, GetParam(), {{0, {}}, {2, {}}});
    const std::string written = ReadBytes(TablePath(folder.Path(), table.id));
    std::string resealed = written;
    Resealer resealer(resealed);
    resealed[resealer.HeaderEnd() - 1] ^= 1;
    resealer.All();
    EXPECT_TRUE(resealed == written);

    // The last byte is the end of a frame's data, so its block fails to decode, or decodes wrongly.
    resealed.back() ^= 1;
    resealer.All();
    WriteBytes(TablePath(folder.Path(), table.id), resealed);
    try {
      CheckTable(TableReader(folder.Path(), table.id));
      ADD_FAILURE();
    } catch (const Error& error) {
      EXPECT_EQ(std::string(error.what()).find("checksum"), std::string::npos) << error.what();
    }
  }
}

TEST_P(Format, StillOpensItsFixtures) {
  int planes = 0;
  for (const Rules rules : kAllRules) {
    for (const auto& [id, form, path] : ListTables(Fixtures(), rules)) {
      const TableReader file(Fixtures(), id);
      EXPECT_EQ(file.Header().format, GetParam());
      EXPECT_NO_THROW(CheckTable(file));
      const MemoryTable table = LoadTable(file);
      EXPECT_EQ(FingerprintOf(file), FingerprintOf(Written(table)));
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
