#include <gmock/gmock.h>
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <functional>
#include <random>

#include "awari/error.h"
#include "db/folder.h"
#include "db/table_check.h"
#include "db/table_stream.h"
#include "reseal.h"
#include "support/made_up_table.h"
#include "support/temp_folder.h"
#include "support/write_table.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size);

namespace awari {
namespace {

using testing::HasSubstr;

class Damage : public testing::TestWithParam<std::uint32_t> {
 protected:
  static constexpr TableId kId{Rules::kOware, 2};

  Damage() {
    Write(MadeUpTable(kId));
    whole = ReadBytes(path);
  }

  void Write(const MemoryTable& table) const {
    WriteTable(folder.Path(), table, GetParam(), {{0, {}}});
  }

  // Whether `read` throws that code, with a message that names the file and the remedy.
  testing::AssertionResult Fails(ErrorCode code, const std::function<void()>& read) {
    try {
      read();
    } catch (const Error& error) {
      message = error.what();
      const char* remedy = code == ErrorCode::kDamagedTable  ? "build --repair"
                           : code == ErrorCode::kNewerFormat ? "Upgrade"
                                                             : "Check the path";
      if (error.Code() == code && message.starts_with(path.string()) &&
          message.find(remedy) != std::string::npos) {
        return testing::AssertionSuccess();
      }
      return testing::AssertionFailure() << message;
    }
    return testing::AssertionFailure() << "it was read";
  }

  // By a reader that only loads it: damage must not wait for a hash of the values to be noticed.
  testing::AssertionResult IsRefused(const std::string& bytes,
                                     ErrorCode code = ErrorCode::kDamagedTable) {
    WriteBytes(path, bytes);
    return Fails(code, [&] { LoadTable(TableReader(folder.Path(), kId)); });
  }

  std::string Resealed(std::size_t at, char byte) const {
    std::string bytes = whole;
    bytes[at] = byte;
    Resealer(bytes).All();
    return bytes;
  }

  TempFolder folder;
  std::filesystem::path path = TablePath(folder.Path(), kId);
  std::string whole;
  std::string message;
};

INSTANTIATE_TEST_SUITE_P(, Damage, testing::ValuesIn(kAllFormats),
                         testing::PrintToStringParamName());

TEST_P(Damage, EveryFlippedBitIsFound) {
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string bytes = whole;
    bytes[bit / 8] ^= 1 << bit % 8;
    ASSERT_TRUE(IsRefused(bytes)) << "bit " << bit;
  }
}

TEST_P(Damage, EveryOtherLengthIsFound) {
  for (std::size_t size = 0; size < whole.size(); ++size) {
    ASSERT_TRUE(IsRefused(whole.substr(0, size))) << size;
    ASSERT_THAT(message, HasSubstr("cut short"));
  }
  EXPECT_TRUE(IsRefused(whole + '\0'));
}

TEST_P(Damage, AFileCutWhileOpenIsFound) {
  const TableReader table(folder.Path(), kId);
  for (std::size_t size = whole.size(); size-- > 0;) {
    std::filesystem::resize_file(path, size);
    ASSERT_TRUE(Fails(ErrorCode::kDamagedTable, [&] { LoadTable(table); })) << size;
  }
}

TEST_P(Damage, AnotherTableUnderThisNameIsFound) {
  for (const TableId other : {TableId{Rules::kOware, 3}, {Rules::kZodi, 2}}) {
    Write(MadeUpTable(other));
    EXPECT_TRUE(IsRefused(ReadBytes(TablePath(folder.Path(), other))));
    EXPECT_THAT(message, HasSubstr("its name is wrong"));
  }
}

TEST_P(Damage, AnotherTableCopiedOverAnOpenFileIsFound) {
  Write(MadeUpTable({Rules::kOware, 3}));
  const TableReader table(folder.Path(), kId);
  WriteBytes(path, ReadBytes(TablePath(folder.Path(), {Rules::kOware, 3})));
  EXPECT_TRUE(Fails(ErrorCode::kDamagedTable, [&] { LoadTable(table); }));
}

TEST_P(Damage, WhatALaterReleaseMayWriteIsNewerNotDamaged) {
  EXPECT_TRUE(IsRefused(Resealed(kVersionAt, 3), ErrorCode::kNewerFormat));
  EXPECT_THAT(message, HasSubstr("format version 3"));
  EXPECT_TRUE(IsRefused(Resealed(kRulesAt, 3), ErrorCode::kNewerFormat));
  EXPECT_TRUE(IsRefused(Resealed(kBlockBitsAt, 12), ErrorCode::kNewerFormat));
  EXPECT_TRUE(IsRefused(Resealed(kPlanesAt, 4), ErrorCode::kNewerFormat));
  if (GetParam() != 1) return;
  EXPECT_TRUE(
      IsRefused(Resealed(kCommonBytes + 2 * kFormat1PlaneBytes, 3), ErrorCode::kNewerFormat));
  EXPECT_TRUE(IsRefused(Resealed(kCommonBytes + 8, 0b110), ErrorCode::kNewerFormat));
}

TEST_P(Damage, AnOwareTableWithoutItsBoundsIsRefused) {
  EXPECT_TRUE(IsRefused(Resealed(kPlanesAt, 1)));
  EXPECT_THAT(message, HasSubstr("count of planes"));
}

TEST_P(Damage, TwoBlocksOfOneLengthThatChangePlacesAreFound) {
  MemoryTable level{kId};
  for (const Plane plane : kAllPlanes)
    level[plane].assign(BoardCount(kId.stones), plane == Plane::kLower ? -2 : 2);
  Write(level);
  const TableReader table(folder.Path(), kId);
  const auto extent_of = [&](Plane plane) {
    const std::uint64_t block = table.GetLayout().BlockOf(plane, 1, 0);
    IndexPage page;
    table.ReadPage(table.GetLayout().PageOf(block), page);
    return table.GetLayout().BlockExtent(page, block);
  };
  const Extent lower = extent_of(Plane::kLower);
  const Extent upper = extent_of(Plane::kUpper);
  ASSERT_EQ(lower.bytes, upper.bytes);
  std::string bytes = ReadBytes(path);
  std::swap_ranges(&bytes[lower.offset], &bytes[lower.offset + lower.bytes], &bytes[upper.offset]);
  EXPECT_TRUE(IsRefused(bytes));
}

TEST_P(Damage, AWrongHashOrCountFailsTheFullCheck) {
  // In both formats, one is in a hash and the other in a histogram.
  for (const std::size_t at : {kCommonBytes + 16, kCommonBytes + 400}) {
    WriteBytes(path, Resealed(at, static_cast<char>(whole[at] + 1)));
    const TableReader table(folder.Path(), kId);
    EXPECT_TRUE(Fails(ErrorCode::kDamagedTable, [&] { CheckTable(table); }));
  }
}

TEST_P(Damage, AValueBeyondTheStonesIsRefused) {
  MemoryTable table = MadeUpTable(kId);
  table[Plane::kUpper][5] = 3;
  Write(table);
  EXPECT_TRUE(IsRefused(ReadBytes(path)));
}

TEST_P(Damage, WhatIsNotAFileIsUnreadableNotDamaged) {
  const auto open = [&] { TableReader(folder.Path(), kId).Header(); };
  std::filesystem::remove(path);
  std::filesystem::create_directory(path);
  EXPECT_TRUE(Fails(ErrorCode::kSystem, open));
  std::filesystem::remove(path);
  ASSERT_EQ(mkfifo(path.c_str(), 0600), 0);
  EXPECT_TRUE(Fails(ErrorCode::kSystem, open));
  std::filesystem::remove(path);
  std::filesystem::create_symlink("gone", path);
  EXPECT_TRUE(Fails(ErrorCode::kSystem, open));
}

TEST_P(Damage, SeededChangesBehindTheChecksumsDoNoHarm) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::vector<std::uint8_t> bytes(whole.begin(), whole.end());
    for (const std::size_t at :
         {random() % kCommonBytes, random() % bytes.size(), bytes.size() - 1 - random() % 800}) {
      if (random() % 2 == 0) bytes[at] = random();
    }
    ASSERT_NO_THROW(LLVMFuzzerTestOneInput(bytes.data(), bytes.size())) << round;
  }
}

TEST(PackedDamage, SeededChangesBehindTheChecksumsDoNoHarm) {
  const std::string whole = ReadBytes(AWARI_SOURCE_DIR "/tests/db/format-3/awari-08.awp");
  std::string resealed = whole;
  Resealer(resealed).All();
  ASSERT_TRUE(resealed == whole);
  const std::size_t header = Resealer(resealed).HeaderEnd();
  std::mt19937 random(1);
  for (int round = 0; round < 300; ++round) {
    std::vector<std::uint8_t> bytes(whole.begin(), whole.end());
    // Anywhere, in the lists and codes, and in the index.
    for (const std::size_t at :
         {random() % bytes.size(), header - random() % 3500, header + random() % 200}) {
      if (random() % 2 == 0) bytes[at] = random() % 2 == 0 ? random() : bytes[at] + 1;
    }
    ASSERT_NO_THROW(LLVMFuzzerTestOneInput(bytes.data(), bytes.size())) << round;
  }
}

TEST(PackedDamage, ALaterVersionIsNewerNotDamaged) {
  const TempFolder folder;
  const TableId id{Rules::kAwari, 8};
  std::string bytes = ReadBytes(AWARI_SOURCE_DIR "/tests/db/format-3/awari-08.awp");
  bytes[kVersionAt] = 4;
  Resealer(bytes).All();
  WriteBytes(TablePath(folder.Path(), id, Form::kPacked), bytes);
  EXPECT_THAT([&] { TableReader(FindTable(folder.Path(), id).value()).Header(); },
              testing::Throws<Error>(testing::Property(&Error::Code, ErrorCode::kNewerFormat)));
}

}  // namespace
}  // namespace awari
