#include "probe/lookup/open_tables.h"

namespace awari {

OpenTables::Lease::Lease(OpenTables& tables)
    : tables_(tables), lane_(tables.LockLane()), lock_(lane_.mutex, std::adopt_lock) {
  if (!lane_.tools) lane_.tools = std::make_unique<Tools>();
}

const OpenTable* OpenTables::Lease::Table(int stones, FolderWatch::Version version) {
  Use& use = lane_.tools->uses[stones];
  if (use.table == nullptr || use.table->version < version) {
    use = {tables_.Open(stones, version)};
  } else if (use.KeepsMeetingOthers() && DescriptorsArePlentiful()) {
    tables_.OpenForOneLane(use.table);
  }
  const bool fits = use.table != nullptr &&
                    FolderWatch::FormOf(use.table->version) == FolderWatch::FormOf(version);
  return fits ? use.table.get() : nullptr;
}

// One thread that is moved between processors seldom comes and goes this often.
bool OpenTables::Use::KeepsMeetingOthers() {
  constexpr unsigned kReadsASample = 1024;
  constexpr unsigned kSamplesInARow = 4;
  if (++reads % kReadsASample != 0) return false;
  samples_beside_others = table->last_user.exchange(this) != this ? samples_beside_others + 1 : 0;
  return samples_beside_others == kSamplesInARow;
}

void OpenTables::OpenForOneLane(std::shared_ptr<const OpenTable>& table) const {
  TableReader reader(FileOf(table->reader.Header().id.stones, table->version), file_system_);
  if (reader.Header().checksum != table->reader.Header().checksum) return;  // it has been replaced
  table = std::make_shared<const OpenTable>(std::move(reader), table->version, table->opening);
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
  if (const TableFile& file = FileOf(stones, version); StampOf(file.path)) {
    slot.table = std::make_shared<const OpenTable>(TableReader(file, file_system_), version,
                                                   ++slot.openings);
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
    if (lane.tools) lane.tools->uses[stones] = {};
  }
}

}  // namespace awari
