// The size and speed of packed tables, against the plain ones of another build such as release 1.
//
//     awari-bench-pack BUILD BASELINE_BUILD FOLDER
//
// Both are as for awari-bench-release. FOLDER needs 22 GiB, and memory should hold 12 GiB of it.
#include <array>
#include <future>
#include <numeric>

#include "release.h"

namespace awari {
namespace {

constexpr std::array<const char*, 3> kRuleNames = {"awari", "zodi", "oware"};
constexpr std::uint64_t kCacheBytes = 64 << 20;  // the default

struct Pair {
  const Release& ours;
  const Release& baseline;

  void Build(int rules, int stones) const {
    for (const Release* release : {&ours, &baseline}) {
      release->Command({"build", "--rules", kRuleNames[rules], "--stones", std::to_string(stones)});
    }
  }
  void RemoveFiles() const {
    ours.RemoveFiles();
    baseline.RemoveFiles();
  }
  void RequireSameValues(int rules, std::span<const Pits> boards) const {
    const auto packed = ours.Prober(ours.Open({.rules = rules, .cache_bytes = kCacheBytes}));
    const auto plain = baseline.Prober(baseline.Open({.rules = rules, .cache_bytes = kCacheBytes}));
    for (const Pits& pits : boards) {
      const awari_value a = packed(pits);
      const awari_value b = plain(pits);
      if (a.lower != b.lower || a.upper != b.upper || a.estimate != b.estimate) {
        throw std::runtime_error(fmt::format("the two differ on {}.", fmt::join(pits, " ")));
      }
    }
  }
};

void CompareEveryBoard(const Pair& both, int rules) {
  constexpr int kStones = 14;
  both.Build(rules, kStones);
  both.ours.Command({"pack", "--rules", kRuleNames[rules], "--min-stones", "0", "--remove"});
  std::vector<Pits> boards;
  for (int stones = 0; stones <= kStones; ++stones) {
    Board board = BoardAt(stones, 0);
    do boards.push_back(board.ToPits());
    while (NextBoard(board));
  }
  const std::size_t half = boards.size() / 2;
  auto other = std::async(std::launch::async,
                          [&] { both.RequireSameValues(rules, std::span(boards).first(half)); });
  both.RequireSameValues(rules, std::span(boards).subspan(half));
  other.get();
  fmt::print("{}: all {} boards of up to {} stones agree.\n", kRuleNames[rules], boards.size(),
             kStones);
  both.RemoveFiles();
}

void DropFromPageCache(const std::filesystem::path& folder) {
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const int file = open(entry.path().c_str(), O_RDONLY);
    posix_fadvise(file, 0, 0, POSIX_FADV_DONTNEED);
    close(file);
  }
}

void ReadIntoPageCache(const std::filesystem::path& folder) {
  std::vector<char> room(1 << 20);
  for (const auto& entry : std::filesystem::directory_iterator(folder)) {
    const int file = open(entry.path().c_str(), O_RDONLY);
    while (read(file, room.data(), room.size()) > 0) continue;
    close(file);
  }
}

// Microseconds for each probe.
void AddTimes(const auto& probe, std::span<const Pits> boards, std::vector<double>& times) {
  for (const Pits& pits : boards) {
    const auto start = std::chrono::steady_clock::now();
    probe(pits);
    times.push_back(
        std::chrono::duration<double, std::micro>(std::chrono::steady_clock::now() - start)
            .count());
  }
}

// The two take turns, and no board comes twice. A cold round opens the tables afresh.
void CompareProbes(const Pair& both, int rules, int stones, bool cold) {
  constexpr int kRounds = 5;
  const std::array releases = {&both.ours, &both.baseline};
  std::array<std::vector<double>, 2> times;
  std::array<std::shared_ptr<awari_db>, 2> dbs;
  for (int round = 0; round < kRounds; ++round) {
    const std::vector<Pits> boards = RandomPits(stones, cold ? 500 : 100'000, round);
    for (std::size_t at = 0; at < releases.size(); ++at) {
      if (cold) DropFromPageCache(releases[at]->Tables());
      if (cold || round == 0)
        dbs[at] = releases[at]->Open({.rules = rules, .cache_bytes = kCacheBytes});
      AddTimes(releases[at]->Prober(dbs[at]), boards, times[at]);
    }
  }
  std::array<double, 2> means{};
  for (std::size_t at = 0; at < times.size(); ++at) {
    std::ranges::sort(times[at]);
    means[at] =
        std::reduce(times[at].begin(), times[at].end()) / static_cast<double>(times[at].size());
  }
  const std::size_t tail = times[0].size() * 99 / 100;
  fmt::print(
      "{} {}, {}: a probe takes {:.1f} us (99%: {:.0f}), against {:.1f} ({:.0f}): {:.2f} times as "
      "long\n",
      kRuleNames[rules], stones, cold ? "cold" : "in the page cache", means[0], times[0][tail],
      means[1], times[1][tail], means[0] / means[1]);
}

void ShowTable(const Pair& both, int rules, int stones) {
  fmt::print("{} {}: {:.3f} bits a board, against {:.2f}\n", kRuleNames[rules], stones,
             both.ours.BitsABoard(stones, kRuleNames[rules], "awp"),
             both.baseline.BitsABoard(stones, kRuleNames[rules]));
  for (const Release* release : {&both.ours, &both.baseline}) ReadIntoPageCache(release->Tables());
  const std::vector<Pits> boards = RandomPits(stones, 200'000, 100);
  both.RequireSameValues(rules, boards);
  CompareProbes(both, rules, stones, /*cold=*/false);

  const auto db = both.ours.Open({.rules = rules, .cache_bytes = 4 << 20});
  const Contender probes = both.ours.Probes(db, boards);
  Compare("  With the window 0, 1", both.ours.WindowProbes(db, boards, 0, 1), "without", probes, 2);
  Compare("  In a batch", {boards.size(), [&] { return both.ours.Batch(*db, boards).back(); }},
          "one by one", probes, 2);
  CompareProbes(both, rules, stones, /*cold=*/true);
}

void CompareAwari(const Pair& both) {
  constexpr int kTimedStones = 30;
  both.ours.Command({"build", "--stones", std::to_string(kTimedStones)});
  const Contender packing{BoardsUpTo(kTimedStones), [&] {
                            both.ours.RemoveFiles(".awp");
                            both.ours.Command({"pack"});
                            return 0;
                          }};
  Compare("Packing 0 to 30 stones", packing, "baseline, building them",
          both.baseline.Building(kTimedStones), 2);
  both.Build(AWARI_RULES_AWARI, 32);
  both.ours.Command({"pack", "--remove"});
  for (const int stones : {26, 32}) ShowTable(both, AWARI_RULES_AWARI, stones);
  for (int stones = 21; stones <= 32; ++stones) {
    fmt::print("{}: {:.3f}{}", stones, both.ours.BitsABoard(stones, "awari", "awp"),
               stones < 32 ? ", " : "\n");
  }
  both.RemoveFiles();
}

}  // namespace
}  // namespace awari

int main(int argc, char** argv) try {
  using namespace awari;
  if (argc != 4) {
    fmt::print(stderr, "Usage: awari-bench-pack BUILD BASELINE_BUILD FOLDER\n");
    return 2;
  }
  std::setvbuf(stdout, nullptr, _IOLBF, BUFSIZ);
  const Release ours(argv[1], std::filesystem::path(argv[3]) / "ours");
  const Release baseline(argv[2], std::filesystem::path(argv[3]) / "baseline");
  const Pair both{ours, baseline};
  for (const int rules : {AWARI_RULES_AWARI, AWARI_RULES_ZODI, AWARI_RULES_OWARE})
    CompareEveryBoard(both, rules);
  for (const int rules : {AWARI_RULES_ZODI, AWARI_RULES_OWARE}) {
    both.Build(rules, 26);
    ours.Command({"pack", "--rules", kRuleNames[rules], "--remove"});
    ShowTable(both, rules, 26);
    both.RemoveFiles();
  }
  CompareAwari(both);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
