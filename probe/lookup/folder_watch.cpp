#include "probe/lookup/folder_watch.h"

#include <ctime>
#include <utility>

namespace awari {

FolderWatch::FolderWatch(const std::filesystem::path& folder, Rules rules,
                         std::function<void(int)> on_change)
    : on_change_(std::move(on_change)) {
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

FolderWatch::Version FolderWatch::Look(int stones, std::uint64_t moment) {
  Slot& slot = slots_[stones];
  if (slot.path.empty()) return kAbsent;
  std::unique_lock lock(slot.looking);
  if (slot.believed_at == moment) return slot.version;  // another thread has just looked
  const std::optional<FileStamp> stamp = StampOf(slot.path);
  const bool known = slot.version != kAbsent;
  const bool changed = known && stamp != slot.stamp;
  const Version version = !stamp ? kAbsent : known && !changed ? slot.latest : ++slot.latest;
  if (changed) ++changes_;
  slot.version = version;
  slot.stamp = stamp.value_or(FileStamp());
  slot.believed_at = stamp ? moment : 0;
  lock.unlock();
  if (changed) on_change_(stones);
  return version;
}

}  // namespace awari
