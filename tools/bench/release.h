// One build of the project, with a folder of tables of its own, used as a user would: by its
// program and its C library.
#pragma once

#include <dlfcn.h>
#include <fcntl.h>
#include <fmt/ranges.h>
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

inline std::uint64_t BoardsUpTo(int stones) {
  return stones < 0 ? 0 : BoardCount(stones) + BoardsUpTo(stones - 1);
}

inline std::vector<Pits> RandomPits(int stones, std::size_t count, std::uint64_t seed) {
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

  const std::filesystem::path& Tables() const { return tables_; }

  void Command(std::vector<std::string> words) const {
    words.insert(words.begin(), program_);
    words.insert(words.end(), {"--db", tables_});
    Run(std::move(words));
  }

  // Those with that extension, or all.
  void RemoveFiles(const std::string& extension = "") const {
    for (const auto& entry : std::filesystem::directory_iterator(tables_)) {
      if (extension.empty() || entry.path().extension() == extension)
        std::filesystem::remove(entry);
    }
  }

  Contender Building(int stones) const {
    return {BoardsUpTo(stones), [=, this] {
              RemoveFiles();
              Command({"build", "--stones", std::to_string(stones)});
              return 0;
            }};
  }

  double BitsABoard(int stones, std::string_view rules = "awari",
                    std::string_view extension = "awt") const {
    const auto bytes =
        std::filesystem::file_size(tables_ / fmt::format("{}-{:02}.{}", rules, stones, extension));
    return 8.0 * static_cast<double>(bytes) / static_cast<double>(BoardCount(stones));
  }

  std::shared_ptr<awari_db> Open(const awari_options& options) const {
    awari_db* db = nullptr;
    awari_error error;
    Require(Call<decltype(awari_open)>("awari_open")(tables_.c_str(), &options, &db, &error),
            error);
    return {db, Call<decltype(awari_close)>("awari_close")};
  }

  // A function from the pits to their value.
  auto Prober(const std::shared_ptr<awari_db>& db) const {
    return [db, probe = Call<decltype(awari_probe)>("awari_probe")](const Pits& pits) {
      awari_value value;
      awari_error error;
      Require(probe(db.get(), pits.data(), &value, &error), error);
      return value;
    };
  }

  Contender Probes(const std::shared_ptr<awari_db>& db, std::span<const Pits> boards) const {
    return Dependent(boards, [probe = Prober(db)](const Pits& pits) { return probe(pits).lower; });
  }

  Contender WindowProbes(const std::shared_ptr<awari_db>& db, std::span<const Pits> boards,
                         int alpha, int beta) const {
    return Dependent(boards, [=, probe = Call<decltype(awari_probe_window)>("awari_probe_window")](
                                 const Pits& pits) {
      awari_value value;
      awari_error error;
      Require(probe(db.get(), pits.data(), alpha, beta, &value, &error), error);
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

}  // namespace awari
