#include "probe/lookup/open_tables.h"

namespace awari {

OpenTables::Lease::Lease(OpenTables& tables)
    : tables_(tables), lane_(tables.LockLane()), lock_(lane_.mutex, std::adopt_lock) {
  if (!lane_.tools) lane_.tools = std::make_unique<Tools>();
}

const OpenTable* OpenTables::Lease::Table(int stones, FolderWatch::Version version) {
  std::shared_ptr<const OpenTable>& table = lane_.tools->tables[stones];
  if (table == nullptr || table->version < version) table = tables_.Open(stones, version);
  return table.get();
}

// A thread that waits for the disk keeps its lane, so the next on its processor takes another.
OpenTables::Lane& OpenTables::LockLane() {
  for (std::size_t further = 0; further < PerProcessor<Lane>::kCount; ++further) {
    if (Lane& lane = lanes_.Local(further); lane.mutex.try_lock()) return lane;
  }
  Lane& lane = lanes_.Local();
  lane.mutex.lock();
  return lane;
}

std::shared_ptr<const OpenTable> OpenTables::Open(int stones, FolderWatch::Version version) {
  Slot& slot = slots_[stones];
  const std::lock_guard lock(slot.mutex);
  if (slot.table != nullptr && slot.table->version >= version) return slot.table;
  slot.table = nullptr;
  if (const TableId id{rules_, stones}; HasTable(folder_, id)) {
    slot.table = std::make_shared<const OpenTable>(
        OpenTable{TableReader(folder_, id, file_system_), version, ++slot.openings});
  }
  return slot.table;
}

void OpenTables::Close(int stones) {
  {
    const std::lock_guard lock(slots_[stones].mutex);
    slots_[stones].table = nullptr;
  }
  for (Lane& lane : lanes_) {
    const std::lock_guard lock(lane.mutex);
    if (lane.tools) lane.tools->tables[stones] = nullptr;
  }
}

}  // namespace awari
