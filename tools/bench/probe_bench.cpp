// Times the probe library against baselines taken in the same run.
//
//     awari-bench-probe FOLDER [batch]
//
// The folder needs the awari tables of up to 20 stones. With `batch`, it prints only the seconds
// that a batch takes, for probe_bench.py.
#include <fmt/format.h>
#include <zstd.h>

#include <algorithm>
#include <random>
#include <vector>

#include "awari/awari.h"
#include "awari/database.h"
#include "db/reader.h"
#include "race.h"

namespace awari {
namespace {

constexpr int kStones = 20;
constexpr std::size_t kBoards = 1'000'000;
constexpr std::size_t kSlowProbes = 20000;  // of those that decode a block each
constexpr std::uint64_t kSmallCache = BoardCount(kStones) / 11;

Contender Probes(const Database& database, std::span<const Board> boards) {
  return Dependent(boards, [&](const Board& board) { return database.Probe(board).value().lower; });
}

// The codec alone, on random blocks of a file that is in memory already.
Contender Decoding(const std::filesystem::path& folder) {
  const TableReader table(folder, {Rules::kAwari, kStones});
  const Layout& layout = table.GetLayout();
  const File file(table.Path(), File::Mode::kRead);
  std::mt19937_64 random(2);
  std::vector<std::vector<std::byte>> frames;
  while (frames.size() < kSlowProbes) {
    const int split = BoardAt(kStones, random() % BoardCount(kStones)).mover.Stones();
    const std::uint64_t index = random() % (SplitSize(kStones, split) - layout.BlockValues());
    const std::uint64_t block = layout.BlockOf(Plane::kValue, split, index);
    IndexPage page;
    table.ReadPage(layout.PageOf(block), page);
    const auto [offset, bytes] = layout.BlockExtent(page, block);
    if (!file.ReadAt(offset, frames.emplace_back(bytes)) ||
        !layout.Unseal(page, block, frames.back())) {
      table.ThrowDamaged("a block cannot be read");
    }
  }
  const std::shared_ptr<ZSTD_DCtx> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
  const std::shared_ptr<const Codec> codec = Codec::Of(table.Header(), Plane::kValue);
  return {frames.size(),
          [frames = std::move(frames), context, codec, length = layout.BlockValues()] {
            std::vector<std::int8_t> values(length);
            for (const std::vector<std::byte>& frame : frames)
              codec->Decode(frame, values, *context);
            return static_cast<int>(values[0]);
          }};
}

void TimeCompressed(const std::filesystem::path& folder, std::span<const Board> boards) {
  const Contender decoding = Decoding(folder);
  const Database uncached(folder, {.cache_bytes = 0});
  Compare("A probe with no cache", Probes(uncached, boards.first(kSlowProbes)), "decoding a block",
          decoding);
  // What the machine allows: two processors that share a core do not decode twice as fast.
  Compare("Two threads, only decoding", TwoThreads(decoding, Decoding(folder)), "one thread",
          decoding);
  const Database cached(folder, {.cache_bytes = kSmallCache});
  const Contender singles = Probes(cached, boards.first(kSlowProbes));
  Compare("Two threads, a small cache",
          TwoThreads(singles, Probes(cached, boards.last(kSlowProbes))), "one thread", singles);
  Compare("A batch of a million",
          {boards.size(), [&] { return cached.ProbeBatch(boards).back().value().lower; }},
          "single probes", singles);
}

void TimeResident(const std::filesystem::path& folder, std::span<const Board> boards) {
  constexpr std::uint64_t kEveryTable = 230'000'000;  // of up to 20 stones
  std::vector<std::uint64_t> indexes(boards.size());
  std::ranges::transform(boards, indexes.begin(), BoardIndex);
  const std::vector<std::int8_t> array(BoardCount(kStones), 1);
  const auto read = [&](std::uint64_t index) { return array[index]; };
  const std::span<const std::uint64_t> all(indexes);
  const Contender reads = Dependent(all.first(kBoards / 2), read);
  Compare("Two threads, only reading", TwoThreads(reads, Dependent(all.last(kBoards / 2), read)),
          "one thread", reads);

  const Database database(folder, {.resident_bytes = kEveryTable, .preload = true});
  const Contender probes = Probes(database, boards.first(kBoards / 2));
  Compare("An expanded table", probes, "a dependent random read", reads);
  Compare("Two threads, expanded", TwoThreads(probes, Probes(database, boards.last(kBoards / 2))),
          "one thread", probes);

  const awari_options options{.preload = true, .resident_bytes = kEveryTable};
  awari_db* db = nullptr;
  if (awari_error error; awari_open(folder.c_str(), &options, &db, &error) != AWARI_OK) {
    throw Error(ErrorCode::kSystem, error.message);
  }
  std::vector<Pits> pits(boards.size());
  std::ranges::transform(boards, pits.begin(), &Board::ToPits);
  const auto probe = [&](const Pits& board) {
    awari_value value;
    if (awari_probe_resident(db, board.data(), &value) != AWARI_OK) {
      throw database.MissingTable(kStones);
    }
    return value.lower;
  };
  Compare("A resident probe from C", Dependent(std::span<const Pits>(pits), probe),
          "a dependent random read", reads);
  awari_close(db);
}

void RunProbeBench(const std::filesystem::path& folder, bool only_batch) {
  std::mt19937_64 random(1);
  std::vector<Board> boards(kBoards);
  for (Board& board : boards) board = BoardAt(kStones, random() % BoardCount(kStones));
  const Database database(folder, {.cache_bytes = kSmallCache});
  if (!database.Probe(boards.front())) throw database.MissingTable(kStones);
  if (only_batch) {
    const Work batch = [&] { return database.ProbeBatch(boards).back().value().lower; };
    fmt::print("{}\n", Race({{1, batch}}).front() / 1e9);
  } else {
    TimeCompressed(folder, boards);
    TimeResident(folder, boards);
  }
}

}  // namespace
}  // namespace awari

int main(int argc, char** argv) try {
  if (argc != 2 && (argc != 3 || std::string_view(argv[2]) != "batch")) {
    fmt::print(stderr, "Usage: awari-bench-probe FOLDER [batch]\n");
    return 2;
  }
  awari::RunProbeBench(argv[1], argc == 3);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
