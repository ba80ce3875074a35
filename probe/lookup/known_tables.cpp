#include "probe/lookup/known_tables.h"

#include <algorithm>

namespace awari {

const KnownTable* KnownTables::Read(int stones, FolderWatch::Version version) {
  if (const KnownTable* table = IfRead(stones, version)) return table;
  Slot& slot = slots_[stones];
  const std::lock_guard lock(slot.reading);
  // A version has one header for good, since the cache files what is read with it under that.
  if (const KnownTable* current = slot.current; current != nullptr && current->version >= version) {
    return current;
  }
  std::optional<TableHeader> header = reader_.HeaderOf(stones, version);
  if (!header) return nullptr;
  const auto same = std::ranges::find(slot.kept, header->checksum,
                                      [](const KnownTable& kept) { return kept.header.checksum; });
  KnownTable& table =
      same != slot.kept.end()
          ? *same
          : slot.kept.emplace_back(*std::move(header), reader_.PathOf(stones, version));
  table.version = version;
  slot.current.store(&table, std::memory_order_release);
  return &table;
}

}  // namespace awari
