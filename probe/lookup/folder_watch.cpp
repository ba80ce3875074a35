#include "probe/lookup/folder_watch.h"

#include <ctime>

namespace awari {

FolderWatch::FolderWatch(const std::filesystem::path& folder, Rules rules) {
  if (folder.empty()) return;
  for (int stones = 0; stones <= kMaxStones; ++stones) {
    slots_[stones].path = TablePath(folder, {rules, stones});
  }
}

// The coarse clock takes a few nanoseconds to read, and moves on every 1 to 10 ms.
std::uint64_t FolderWatch::Moment() const {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000 + expiries_.load(std::memory_order_relaxed);
}

FolderWatch::Version FolderWatch::Look(Slot& slot, std::uint64_t moment) {
  if (slot.path.empty()) return kAbsent;
  const std::lock_guard lock(slot.looking);
  const std::optional<FileStamp> stamp = StampOf(slot.path);
  const bool known = slot.version != kAbsent;
  if (known && stamp != slot.stamp) ++changes_;
  if (!stamp) {
    slot.believed_at = 0;
    return slot.version = kAbsent;
  }
  if (!known || stamp != slot.stamp) slot.version = ++slot.latest;
  slot.stamp = *stamp;
  slot.believed_at = moment;
  return slot.version;
}

}  // namespace awari
