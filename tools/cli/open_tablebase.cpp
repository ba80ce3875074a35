#include "cli/open_tablebase.h"

#include "db/table.h"
#include "solver/small_tables.h"

namespace awari {

std::shared_ptr<Tablebase> OpenTablebase(const std::filesystem::path& folder, Rules rules,
                                         std::uint64_t resident_bytes, bool load_on_use) {
  const auto small_tables = std::make_shared<SmallTables>();
  return std::make_shared<Tablebase>(
      TablebaseOptions{.folder = folder,
                       .rules = rules,
                       .resident_bytes = resident_bytes,
                       .supply = [small_tables](TableId id) { return small_tables->Get(id); },
                       .supplied_stones = kMaxSmallStones,
                       .load_on_use = load_on_use});
}

}  // namespace awari
