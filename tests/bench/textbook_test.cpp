#include "bench/textbook.h"

#include <gtest/gtest.h>

#include "game/rule_names.h"
#include "support/reference.h"
#include "support/sha256.h"

namespace awari {
namespace {

#ifdef NDEBUG
constexpr int kTextbookStones = 13;  // enough for a sowing to lap the board
#else
constexpr int kTextbookStones = 8;
#endif

TEST(Textbook, GivesTheReferenceDigests) {
  for (const Rules rules : kAllRules) {
    const std::vector<TextbookTable> tables = SolveByTextbook(rules, kTextbookStones, 2);
    int compared = 0;
    for (const CsvRow& row : ReadReference("digests.csv")) {
      const int stones = std::stoi(row[2]);
      if (row[0] != RulesName(rules) || row[1] != "value" || stones > kTextbookStones) continue;
      EXPECT_EQ(Sha256Of(tables[stones]), row[3]) << row[0] << ", " << stones << " stones";
      ++compared;
    }
    EXPECT_EQ(compared, kTextbookStones + 1);
  }
}

}  // namespace
}  // namespace awari
