// Times one build of the project against another, such as the last release.
//
//     awari-bench-release BUILD BASELINE_BUILD FOLDER
//
// Each has the program `awari` and `probe/libawari.so`. Each makes its own tables under FOLDER,
// which needs 3 GiB, and probes them through C. The tables are then removed.
#include <malloc.h>

#include "release.h"

namespace awari {
namespace {

constexpr int kLargestTable = 26;
constexpr std::uint64_t kCacheBytes = 4 << 20;

void CompareProbes(const Release& ours, const Release& baseline) {
  // Far more boards than the cache has room for, so that a round gains nothing from the last.
  const std::vector<Pits> boards = RandomPits(kLargestTable, 100'000, 1);
  const std::span first = std::span(boards).first(boards.size() / 2);
  const std::span second = std::span(boards).last(boards.size() / 2);
  const auto db = ours.Open({.cache_bytes = kCacheBytes});
  const auto baseline_db = baseline.Open({.cache_bytes = kCacheBytes});
  if (ours.Batch(*db, boards) != baseline.Batch(*baseline_db, boards)) {
    throw std::runtime_error("the two give different values.");
  }
  Compare("A probe, 26 stones", ours.Probes(db, first), "baseline",
          baseline.Probes(baseline_db, first));
  Compare("Two threads", TwoThreads(ours.Probes(db, first), ours.Probes(db, second)), "one thread",
          ours.Probes(db, first));
  // What the machine allows, which is less if its two cores share no cache.
  Compare("Two threads with a database each",
          TwoThreads(ours.Probes(db, first),
                     ours.Probes(ours.Open({.cache_bytes = kCacheBytes}), second)),
          "one thread", ours.Probes(db, first));

  const std::vector<Pits> few = RandomPits(kLargestTable, 200, 2);
  const auto again = [&](const Release& release) {
    return release.Probes(release.Open({.cache_bytes = 16 * kCacheBytes}), few);
  };
  Compare("A probe that the cache answers", again(ours), "baseline", again(baseline), 1000);
}

void CompareBatches(const Release& ours, const Release& baseline) {
  for (const auto& [stones, count] : {std::pair{12, 1'000'000},
                                      {18, 1'000'000},
                                      {20, 1'000'000},
                                      {22, 1'000'000},
                                      {23, 1'000'000},
                                      {24, 1'000'000},
                                      {26, 1'000'000},
                                      {20, 20'000}}) {
    const std::vector<Pits> boards = RandomPits(stones, count, 3);
    const auto batch = [&](const Release& release) {
      return Contender{boards.size(), [&, db = release.Open({.cache_bytes = kCacheBytes})] {
                         return release.Batch(*db, boards).back();
                       }};
    };
    Compare(fmt::format("A batch of {}, {} stones", count, stones).c_str(), batch(ours), "baseline",
            batch(baseline), 5);
  }
}

// Each round hands its memory back, so that the next gets new pages as a new process does.
void CompareExpanding(const Release& ours, const Release& baseline) {
  for (const int stones : {16, 20, 24}) {
    const std::uint64_t boards = BoardsUpTo(stones);
    const auto expanding = [&](const Release& release) {
      return Contender{boards, [&] {
                         release.Open({.preload = true, .resident_bytes = boards});
                         malloc_trim(0);
                         return 0;
                       }};
    };
    // They do not take turns: a virtual machine may give memory that lies unused for seconds back
    // to its host, and take longer to get it again than to fill it.
    PrintRatio(fmt::format("Expanding 0 to {} stones", stones).c_str(), "baseline",
               {Race({expanding(ours)}, 5).front(), Race({expanding(baseline)}, 5).front()});
  }
}

}  // namespace
}  // namespace awari

int main(int argc, char** argv) try {
  using namespace awari;
  if (argc != 4) {
    fmt::print(stderr, "Usage: awari-bench-release BUILD BASELINE_BUILD FOLDER\n");
    return 2;
  }
  const Release ours(argv[1], std::filesystem::path(argv[3]) / "ours");
  const Release baseline(argv[2], std::filesystem::path(argv[3]) / "baseline");
  for (const int stones : {20, kLargestTable}) {
    Compare(fmt::format("Building 0 to {} stones", stones).c_str(), ours.Building(stones),
            "baseline", baseline.Building(stones), stones == kLargestTable ? 3 : 9);
  }
  fmt::print("Bits a board at 24 stones: {:.2f}, against {:.2f}\n", ours.BitsABoard(24),
             baseline.BitsABoard(24));
  CompareProbes(ours, baseline);
  CompareBatches(ours, baseline);
  CompareExpanding(ours, baseline);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
