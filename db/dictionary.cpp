#include "db/dictionary.h"

#include <zdict.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <random>
#include <string>

#include "awari/error.h"

namespace awari {
namespace {

// `shares` are for the differences 0, ±step, ±2 step and so on: how many of each sign there are in
// a thousand. Every other byte gets a code too, the longest.
std::vector<std::byte> MakeDictionary(int step, std::initializer_list<int> shares) {
  // zstd builds the code from a sample, in which it must find no repeated strings.
  constexpr std::size_t kSamples = 32;
  constexpr std::size_t kSampleBytes = 1024;
  std::vector<std::int8_t> urn;
  for (int size = 0; const int share : shares) {
    urn.insert(urn.end(), share, static_cast<std::int8_t>(size));
    if (size != 0) urn.insert(urn.end(), share, static_cast<std::int8_t>(-size));
    size += step;
  }
  std::vector<std::int8_t> sample(kSamples * kSampleBytes);
  std::minstd_rand random;  // std::shuffle would differ between standard libraries
  for (std::size_t at = 0; at < sample.size(); ++at) {
    sample[at] = urn[at % urn.size()];
    std::swap(sample[at], sample[random() % (at + 1)]);
  }

  const std::vector<std::size_t> sizes(kSamples, kSampleBytes);
  const std::array<char, 128> content{};  // the least that zstd 1.4 takes
  std::vector<std::byte> dictionary(1024);
  const std::size_t bytes =
      ZDICT_finalizeDictionary(dictionary.data(), dictionary.size(), content.data(), content.size(),
                               sample.data(), sizes.data(), kSamples, {.compressionLevel = -1});
  if (ZDICT_isError(bytes) != 0) {
    throw Error(ErrorCode::kSystem, std::string("zstd cannot make a dictionary: ") +
                                        ZDICT_getErrorName(bytes) + ". Use zstd 1.4.8 or later.");
  }
  dictionary.resize(bytes);
  return dictionary;
}

}  // namespace

// The shares were counted at 22 and 24 stones. Differences are odd only where endless play can
// leave stones to nobody, which it does neither under zodi nor in a bound.
const std::vector<std::byte>& DictionaryFor(Rules rules, Plane plane) {
  if (plane != Plane::kValue) {
    static const auto kBounds = MakeDictionary(2, {360, 191, 74, 27, 12, 6, 4, 2, 1, 1});
    return kBounds;
  }
  if (rules == Rules::kZodi) {
    static const auto kZodi =
        MakeDictionary(2, {270, 134, 95, 49, 29, 18, 12, 8, 6, 4, 3, 2, 2, 1, 1});
    return kZodi;
  }
  static const auto kValues =
      MakeDictionary(1, {215, 125, 108, 49, 43, 18, 17, 8, 7, 3, 4, 2, 2, 1, 1});
  return kValues;
}

}  // namespace awari
