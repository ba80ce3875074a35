// Times one build of the project against another, such as the last release.
//
//     awari-bench-release BUILD BASELINE_BUILD FOLDER
//
// Each has the program `awari` and `probe/libawari.so`. Each makes its own tables under FOLDER,
// which needs 3 GiB, and probes them through C. The tables are then removed.
#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/ranges.h>
#include <malloc.h>
#include <spawn.h>
#include <sys/wait.h>
#include <unistd.h>

#include <filesystem>
#include <memory>
#include <random>
#include <stdexcept>
#include <string>

#include "awari/awari.h"
#include "indexer/index.h"
#include "race.h"

namespace awari {
namespace {

constexpr int kLargestTable = 26;
constexpr std::uint64_t kCacheBytes = 4 << 20;

std::uint64_t BoardsUpTo(int stones) {
  return stones < 0 ? 0 : BoardCount(stones) + BoardsUpTo(stones - 1);
}

std::vector<Pits> RandomPits(int stones, std::size_t count, std::uint64_t seed) {
  std::mt19937_64 random(seed);
  std::vector<Pits> boards(count);
  for (Pits& pits : boards) pits = BoardAt(stones, random() % BoardCount(stones)).ToPits();
  return boards;
}

class Release {
 public:
  Release(const std::filesystem::path& build, std::filesystem::path tables)
      : program_(build / "awari"),
        tables_(std::move(tables)),
        library_(dlopen((build / "probe/libawari.so").c_str(), RTLD_NOW | RTLD_LOCAL)) {
    if (library_ == nullptr) throw std::runtime_error(dlerror());
    if (!std::filesystem::create_directories(tables_)) {
      throw std::runtime_error(tables_.string() + " is there already. Name another folder.");
    }
  }
  ~Release() { std::filesystem::remove_all(tables_); }
  Release(const Release&) = delete;
  Release& operator=(const Release&) = delete;

  Contender Building(int stones) const {
    return {BoardsUpTo(stones), [=, this] {
              for (const auto& entry : std::filesystem::directory_iterator(tables_)) {
                std::filesystem::remove(entry);
              }
              Run({program_, "build", "--stones", std::to_string(stones), "--db", tables_});
              return 0;
            }};
  }

  double BitsABoard(int stones) const {
    const auto bytes = std::filesystem::file_size(tables_ / fmt::format("awari-{:02}.awt", stones));
    return 8.0 * static_cast<double>(bytes) / static_cast<double>(BoardCount(stones));
  }

  std::shared_ptr<awari_db> Open(const awari_options& options) const {
    awari_db* db = nullptr;
    awari_error error;
    Require(Call<decltype(awari_open)>("awari_open")(tables_.c_str(), &options, &db, &error),
            error);
    return {db, Call<decltype(awari_close)>("awari_close")};
  }

  Contender Probes(const std::shared_ptr<awari_db>& db, std::span<const Pits> boards) const {
    return Dependent(boards,
                     [db, probe = Call<decltype(awari_probe)>("awari_probe")](const Pits& pits) {
                       awari_value value;
                       awari_error error;
                       Require(probe(db.get(), pits.data(), &value, &error), error);
                       return value.lower;
                     });
  }

  std::vector<std::int8_t> Batch(const awari_db& db, std::span<const Pits> boards) const {
    std::vector<awari_value> values(boards.size());
    awari_error error;
    Require(Call<decltype(awari_probe_batch)>("awari_probe_batch")(
                &db, boards[0].data(), boards.size(), values.data(), &error),
            error);
    std::vector<std::int8_t> numbers(values.size());
    std::ranges::transform(values, numbers.begin(), &awari_value::lower);
    return numbers;
  }

 private:
  template <class Function>
  Function* Call(const char* name) const {
    return reinterpret_cast<Function*>(dlsym(library_, name));
  }

  static void Require(awari_status status, const awari_error& error) {
    if (status != AWARI_OK) throw std::runtime_error(error.message);
  }

  static void Run(std::vector<std::string> words) {
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    posix_spawn_file_actions_t quiet;
    posix_spawn_file_actions_init(&quiet);
    for (const int stream : {STDOUT_FILENO, STDERR_FILENO})
      posix_spawn_file_actions_addopen(&quiet, stream, "/dev/null", O_WRONLY, 0);
    pid_t child = 0;
    int status = 0;
    const bool done =
        posix_spawn(&child, arguments[0], &quiet, nullptr, arguments.data(), environ) == 0 &&
        waitpid(child, &status, 0) == child && status == 0;
    posix_spawn_file_actions_destroy(&quiet);
    if (!done)
      throw std::runtime_error(
          fmt::format("`{}` failed. Run it to see why.", fmt::join(words, " ")));
  }

  std::filesystem::path program_;
  std::filesystem::path tables_;
  void* library_;
};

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
