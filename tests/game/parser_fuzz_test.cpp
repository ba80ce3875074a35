#include <gtest/gtest.h>

#include <filesystem>
#include <fstream>
#include <iterator>
#include <random>

#include "parser_invariants.h"

namespace awari {
namespace {

// Each file of the fuzzer's corpus as it is, and with a few bytes changed, dropped or doubled.
void CheckCorpus(const char* name, void (*check)(std::string_view)) {
  std::mt19937 random(7);
  int files = 0;
  const std::filesystem::path corpus = AWARI_SOURCE_DIR "/tests/game/corpus";
  for (const auto& entry : std::filesystem::directory_iterator(corpus / name)) {
    ++files;
    std::ifstream file(entry.path(), std::ios::binary);
    const std::string seed(std::istreambuf_iterator<char>(file), {});
    for (int round = 0; round < 400; ++round) {
      std::string text = seed;
      for (int change = 0; change < round % 4; ++change) {
        text.replace(random() % text.size(), random() % 3, random() % 3,
                     seed[random() % seed.size()]);
      }
      ASSERT_NO_THROW(check(text)) << text;
    }
  }
  EXPECT_GT(files, 0);
}

TEST(ParserFuzz, AnyTextIsAPositionOrIsRefused) { CheckCorpus("position", CheckPositionReader); }

TEST(ParserFuzz, AnyTextIsARecordOrIsRefused) { CheckCorpus("record", CheckRecordReader); }

}  // namespace
}  // namespace awari
