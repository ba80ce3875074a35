#include "cli/open_tablebase.h"

#include <algorithm>

#include "db/table.h"
#include "solver/build/on_demand_tables.h"

namespace awari {

TableMemory ChosenTableMemory(const Arguments& arguments, std::uint64_t resident_bytes) {
  const std::optional<std::uint64_t> total = arguments.Bytes("cache");
  if (!total) return {resident_bytes};
  resident_bytes = std::min(resident_bytes, *total / 5 * 4);
  return {resident_bytes, *total - resident_bytes};
}

std::shared_ptr<Tablebase> OpenTablebase(const std::filesystem::path& folder, Rules rules,
                                         TableMemory memory, bool load_on_use) {
  const auto small_tables = std::make_shared<OnDemandTables>();
  return std::make_shared<Tablebase>(
      TablebaseOptions{.folder = folder,
                       .rules = rules,
                       .cache_bytes = memory.cache_bytes,
                       .resident_bytes = memory.resident_bytes,
                       .supply = [small_tables](TableId id) { return small_tables->Get(id); },
                       .supplied_stones = kMaxSmallStones,
                       .load_on_use = load_on_use});
}

}  // namespace awari
