#include "solver/build/missing_tables.h"

#include <optional>

#include "db/folder.h"
#include "db/table_check.h"

namespace awari {
namespace {

bool IsFinished(const std::filesystem::path& folder, TableId id) {
  if (!HasTable(folder, id)) return false;
  const TableReader opened(folder, id);  // which throws if its header is damaged or newer
  return true;
}

}  // namespace

std::vector<TableId> MissingTables(const BuildOptions& options) {
  std::vector<TableId> tables = TablesUpTo(options.rules, options.stones);
  std::erase_if(tables, [&](TableId id) { return IsFinished(options.folder, id); });
  return tables;
}

std::vector<TableId> TablesToRepair(const BuildOptions& options, const Workers& workers) {
  const std::vector<TableId> all = TablesUpTo(options.rules, options.stones);
  std::vector<std::optional<Error>> damage(all.size());
  const auto check = [&](std::size_t index, int) {
    const std::size_t largest_first = all.size() - 1 - index;
    try {
      const TableId id = all[largest_first];
      if (!HasTable(options.folder, id)) return;
      CheckTable(TableReader(options.folder, id),
                 {.now_and_then = [&] { workers.ThrowIfStopped(); }});
    } catch (const Error& error) {
      if (error.Code() != ErrorCode::kDamagedTable) throw;
      damage[largest_first] = error;
    }
  };
  workers.Run([&] { workers.For(all.size(), check); });
  std::vector<TableId> tables;
  for (std::size_t index = 0; index < all.size(); ++index) {
    if (damage[index] && options.on_damage) options.on_damage(*damage[index]);
    if (damage[index] || !HasTable(options.folder, all[index])) tables.push_back(all[index]);
  }
  return tables;
}

}  // namespace awari
