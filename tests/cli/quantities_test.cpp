#include "cli/quantities.h"

#include <gtest/gtest.h>

#include "awari/error.h"

namespace awari {
namespace {

using namespace std::chrono_literals;

TEST(Quantities, SizesArePowersOf1024HoweverSpelt) {
  for (const char* text : {"1.5G", "1.5gb", " 1.5 GiB", "1.5Gi", "1536M", "1610612736"}) {
    EXPECT_EQ(ParseBytes("--memory", text), 1610612736) << text;
  }
  for (const char* text : {"", "G", "-1G", "1,5G", "8X", "8GG", "1e9", "inf", "99999999T"}) {
    EXPECT_THROW(ParseBytes("--memory", text), Error) << text;
  }
}

TEST(Quantities, TimesNeedAUnit) {
  EXPECT_EQ(ParseTime("--time", "100ms"), 100ms);
  EXPECT_EQ(ParseTime("--time", ".25 S"), 250ms);
  EXPECT_EQ(ParseTime("--time", "2m"), 2min);
  EXPECT_EQ(ParseTime("--time", "0"), 0ms);
  for (const char* text : {"", "5", "s", "-1s", "nans", "25h"}) {
    EXPECT_THROW(ParseTime("--time", text), Error) << text;
  }
}

TEST(Quantities, CountsNeverWrap) {
  EXPECT_EQ(ParseCount("--stones", "48", 0, 48), 48);
  for (const char* text : {"", "49", "-1", "4.0", "0x10", "4294967297", "18446744073709551617"}) {
    EXPECT_THROW(ParseCount("--stones", text, 0, 48), Error) << text;
  }
}

TEST(Quantities, AreWrittenForPeople) {
  EXPECT_EQ(FormatCount(1'002'030), "1,002,030");
  EXPECT_EQ(FormatBytes(1023), "1023 B");
  EXPECT_EQ(FormatBytes(1610612736), "1.5 GiB");
  EXPECT_EQ(FormatSeconds(210), "3.5 min");
}

}  // namespace
}  // namespace awari
