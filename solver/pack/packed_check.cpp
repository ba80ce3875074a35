#include "pack/packed_check.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <map>
#include <random>

#include "probe/lookup/tablebase.h"

namespace awari {

void CheckAgainstPlain(const std::filesystem::path& folder, const TableFile& packed,
                       const Workers& workers) {
  constexpr std::uint64_t kBoards = 10'000;
  constexpr std::size_t kTaskBoards = 100;
  CheckTable(TableReader(packed), RunnerOn(workers));

  const Rules rules = packed.id.rules;
  const int stones = packed.id.stones;
  TablebaseOptions options{.folder = folder, .rules = rules, .cache_bytes = 2 << 20};
  const Tablebase as_plain(options);
  options.stand_in = packed;
  const Tablebase as_packed(options);
  const std::uint64_t all = BoardCount(stones);
  const auto check = [&](Range some, int) {
    std::mt19937_64 random(some.first);
    for (std::uint64_t index = some.first; index < some.end; ++index) {
      const Board board = BoardAt(stones, all <= kBoards ? index : random() % all);
      const auto [bounds, missing] = as_packed.Find(board);
      if (missing) throw MissingTableError(folder, {rules, *missing});
      if (bounds != as_plain.Probe(board))
        throw DisagreementError(TablePath(folder, packed.id), board);
    }
  };
  workers.Run([&] { workers.ForPieces({0, std::min(all, kBoards)}, kTaskBoards, check); });
}

std::vector<TableFile> ReliedOn(const std::filesystem::path& folder, const TableReader& packed,
                                Fingerprints& fingerprints) {
  std::vector<TableFile> files;
  std::map<int, TableReader> opened;
  std::vector<const TableReader*> users = {&packed};
  for (std::size_t user = 0; user < users.size(); ++user) {
    for (const auto& [stones, fingerprint] : users[user]->Header().sources) {
      if (!opened.contains(stones)) {
        const TableId id{packed.Header().id.rules, stones};
        const std::optional<TableFile> file = FindTable(folder, id);
        if (!file) throw MissingTableError(folder, id);
        const TableReader& smaller = opened.emplace(stones, *file).first->second;
        files.push_back(*file);
        if (file->form == Form::kPacked) users.push_back(&smaller);
      }
      fingerprints.RequireBuiltFrom(*users[user], opened.at(stones));
    }
  }
  return files;
}

// Its checksums hold, so a repair would find nothing to do.
Error DisagreementError(const std::filesystem::path& plain, const Board& board) {
  return {
      ErrorCode::kDamagedTable,
      fmt::format("{}: packed, it would give another value for the board {}, so it or a smaller "
                  "table is wrong. `awari verify --prove` finds which.",
                  plain.string(), fmt::join(board.ToPits(), " "))};
}

}  // namespace awari
