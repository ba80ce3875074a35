#include "probe/lookup/resident_tables.h"

#include <algorithm>

#include "db/table_stream.h"

namespace awari {
namespace {

int StonesWithin(Rules rules, std::uint64_t bytes) {
  for (int stones = 0; stones <= kMaxStones; ++stones) {
    const std::uint64_t table_bytes = BoardCount(stones) * PlanesOf(rules).size();
    if (table_bytes > bytes) return stones - 1;
    bytes -= table_bytes;
  }
  return kMaxStones;
}

}  // namespace

ResidentTables::ResidentTables(const TablebaseOptions& options, FolderWatch& watch)
    : options_(options),
      watch_(watch),
      budgeted_stones_(StonesWithin(options.rules, options.resident_bytes)) {}

const ResidentTable* ResidentTables::LoadAfresh(int stones) {
  const FolderWatch::Version version = watch_.VersionOf(stones);
  const bool expands = stones <= budgeted_stones_ && FolderWatch::FormOf(version) == Form::kPlain;
  if (version == FolderWatch::kAbsent ? !Supplied(stones) : !expands) return nullptr;
  Slot& slot = slots_[stones];
  const std::lock_guard lock(slot.loading);
  if (const ResidentTable* resident = Current(stones)) return resident;
  const TableId id{options_.rules, stones};
  Loaded* const loaded =
      version == FolderWatch::kAbsent
          ? &slot.kept.emplace_back(options_.supply(id))
          : RetryWhileReplaced(TablePath(options_.folder, id), [&] { return Expand(slot, id); });
  if (loaded == nullptr) return nullptr;
  loaded->version = version;
  slot.resident.store(loaded, std::memory_order_release);
  return &loaded->table;
}

ResidentTables::Loaded* ResidentTables::Expand(Slot& slot, TableId id) const {
  if (!HasTable(options_.folder, id)) return nullptr;
  const TableReader file(options_.folder, id, *options_.file_system);
  const std::optional checksum = file.Header().checksum;
  const auto same = std::ranges::find(slot.kept, checksum, &Loaded::checksum);
  if (same != slot.kept.end()) return &*same;
  Loaded& loaded = slot.kept.emplace_back(std::make_shared<const MemoryTable>(LoadTable(file)));
  loaded.checksum = checksum;
  return &loaded;
}

}  // namespace awari
