#include "solver/build/missing_tables.h"

#include <algorithm>
#include <bitset>
#include <optional>

#include "db/folder.h"
#include "db/table_check.h"
#include "game/sowing.h"

namespace awari {
namespace {

// Those of the folder's files that the build may go by.
std::vector<TableFile> FilesToGoBy(const BuildOptions& options) {
  const std::vector<TableId> all = TablesUpTo(options.rules, options.stones);
  std::vector<TableFile> files = ListTables(options.folder, options.rules);
  std::erase_if(files, [&](const TableFile& file) {
    return !std::ranges::binary_search(all, file.id) ||
           (file.form == Form::kPacked && !options.for_packing);
  });
  return files;
}

std::vector<TableId> TablesToMakeBeside(const BuildOptions& options,
                                        const std::vector<TableFile>& files) {
  using StoneSet = std::bitset<kMaxStones + 1>;
  StoneSet plain;
  StoneSet packed;
  for (const TableFile& file : files)
    (file.form == Form::kPlain ? plain : packed).set(file.id.stones);

  StoneSet wanted_plain = ~packed;
  for (int stones = options.stones; stones >= 0; --stones) {
    if (options.stones == kMaxStones && stones == kStonesOfNoFullGame) continue;
    const bool to_build = wanted_plain[stones] && !plain[stones];
    const bool to_pack = stones >= kLeastStonesWorthPacking && !packed[stones];
    if (!to_build && !to_pack) continue;
    for (int captured = kLeastCapture; captured <= std::min(stones, kMostCapture); ++captured) {
      wanted_plain.set(stones - captured);
    }
  }
  std::vector<TableId> tables = TablesUpTo(options.rules, options.stones);
  std::erase_if(tables, [&](TableId id) { return plain[id.stones] || !wanted_plain[id.stones]; });
  return tables;
}

}  // namespace

std::vector<TableId> AbsentTables(const BuildOptions& options) {
  return TablesToMakeBeside(options, FilesToGoBy(options));
}

std::vector<TableId> MissingTables(const BuildOptions& options) {
  const std::vector<TableFile> files = FilesToGoBy(options);
  for (const TableFile& file : files) const TableReader opened(file);  // throws if damaged or newer
  return TablesToMakeBeside(options, files);
}

std::vector<TableId> TablesToRepair(const BuildOptions& options, const Workers& workers) {
  const std::vector<TableFile> files = FilesToGoBy(options);
  std::vector<std::optional<Error>> damage(files.size());
  const auto check = [&](std::size_t index, int) {
    const std::size_t largest_first = files.size() - 1 - index;
    try {
      CheckTable(TableReader(files[largest_first]),
                 {.now_and_then = [&] { workers.ThrowIfStopped(); }});
    } catch (const Error& error) {
      if (error.Code() != ErrorCode::kDamagedTable) throw;
      damage[largest_first] = error;
    }
  };
  workers.Run([&] { workers.For(files.size(), check); });
  std::vector<TableFile> sound;
  for (std::size_t index = 0; index < files.size(); ++index) {
    if (damage[index] && options.on_damage) options.on_damage(*damage[index]);
    // Probes would go on preferring a damaged plain file to its packed one.
    const bool hidden = index > 0 && files[index - 1].id == files[index].id && damage[index - 1];
    if (!damage[index] && !hidden) sound.push_back(files[index]);
  }
  return TablesToMakeBeside(options, sound);
}

}  // namespace awari
