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

class Damage : public testing::Test {
 protected:
  static constexpr TableId kId{Rules::kOware, 2};

  Damage() {
    WriteTable(folder.Path(), MadeUpTable(kId));
    whole = ReadBytes(path);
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

  // By a reader that only loads it: damage must not wait for the digest to be noticed.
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

TEST_F(Damage, EveryFlippedBitIsFound) {
  for (std::size_t bit = 0; bit < 8 * whole.size(); ++bit) {
    std::string bytes = whole;
    bytes[bit / 8] ^= 1 << bit % 8;
    ASSERT_TRUE(IsRefused(bytes)) << "bit " << bit;
  }
}

TEST_F(Damage, EveryOtherLengthIsFound) {
  for (std::size_t size = 0; size < whole.size(); ++size) {
    ASSERT_TRUE(IsRefused(whole.substr(0, size))) << size;
    ASSERT_THAT(message, HasSubstr("cut short"));
  }
  EXPECT_TRUE(IsRefused(whole + '\0'));
}

TEST_F(Damage, AFileCutWhileOpenIsFound) {
  const TableReader table(folder.Path(), kId);
  for (std::size_t size = whole.size(); size-- > 0;) {
    std::filesystem::resize_file(path, size);
    ASSERT_TRUE(Fails(ErrorCode::kDamagedTable, [&] { LoadTable(table); })) << size;
  }
}

TEST_F(Damage, AnotherTableUnderThisNameIsFound) {
  for (const TableId other : {TableId{Rules::kOware, 3}, {Rules::kZodi, 2}}) {
    WriteTable(folder.Path(), MadeUpTable(other));
    EXPECT_TRUE(IsRefused(ReadBytes(TablePath(folder.Path(), other))));
    EXPECT_THAT(message, HasSubstr("its name is wrong"));
  }
}

TEST_F(Damage, AnotherTableCopiedOverAnOpenFileIsFound) {
  WriteTable(folder.Path(), MadeUpTable({Rules::kOware, 3}));
  const TableReader table(folder.Path(), kId);
  WriteBytes(path, ReadBytes(TablePath(folder.Path(), {Rules::kOware, 3})));
  EXPECT_TRUE(Fails(ErrorCode::kDamagedTable, [&] { LoadTable(table); }));
}

TEST_F(Damage, WhatALaterReleaseMayWriteIsNewerNotDamaged) {
  EXPECT_TRUE(IsRefused(Resealed(kVersionAt, 2), ErrorCode::kNewerFormat));
  EXPECT_THAT(message, HasSubstr("format version 2"));
  EXPECT_TRUE(IsRefused(Resealed(kRulesAt, 3), ErrorCode::kNewerFormat));
  EXPECT_TRUE(IsRefused(Resealed(kBlockBitsAt, 12), ErrorCode::kNewerFormat));
  EXPECT_TRUE(IsRefused(Resealed(kFirstPlaneAt + 2 * kPlaneBytes, 3), ErrorCode::kNewerFormat));
  EXPECT_TRUE(IsRefused(Resealed(kFirstPlaneAt + 8, 0b110), ErrorCode::kNewerFormat));
}

TEST_F(Damage, AWrongDigestOrCountFailsTheFullCheck) {
  for (const std::size_t at : {kFirstPlaneAt + 16, kFirstPlaneAt + kPlaneBytes + 48}) {
    WriteBytes(path, Resealed(at, static_cast<char>(whole[at] + 1)));
    const TableReader table(folder.Path(), kId);
    EXPECT_TRUE(Fails(ErrorCode::kDamagedTable, [&] { CheckTable(table); }));
  }
}

TEST_F(Damage, AValueBeyondTheStonesIsRefused) {
  MemoryTable table = MadeUpTable(kId);
  table[Plane::kUpper][5] = 3;
  WriteTable(folder.Path(), table);
  EXPECT_TRUE(IsRefused(ReadBytes(path)));
}

TEST_F(Damage, WhatIsNotAFileIsUnreadableNotDamaged) {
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

TEST_F(Damage, SeededChangesBehindTheChecksumsDoNoHarm) {
  std::mt19937 random(1);
  for (int round = 0; round < 1000; ++round) {
    std::vector<std::uint8_t> bytes(whole.begin(), whole.end());
    for (const std::size_t at : {random() % kFirstPlaneAt, bytes.size() - 1 - random() % 800}) {
      if (random() % 2 == 0) bytes[at] = random();
    }
    ASSERT_NO_THROW(LLVMFuzzerTestOneInput(bytes.data(), bytes.size())) << round;
  }
}

}  // namespace
}  // namespace awari
