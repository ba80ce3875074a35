#include "probe/lookup/folder_watch.h"

#include <ctime>

namespace awari {

// The coarse clock takes a few nanoseconds to read, and moves on every 1 to 10 ms.
std::uint64_t FolderWatch::Moment() const {
  timespec now{};
  clock_gettime(CLOCK_MONOTONIC_COARSE, &now);
  return now.tv_sec * 1000 + now.tv_nsec / 1'000'000 + expiries_.load(std::memory_order_relaxed);
}

FolderWatch::Version FolderWatch::Look(int stones, std::uint64_t moment) {
  Slot& slot = slots_[stones];
  std::unique_lock lock(slot.looking);
  if (slot.believed_at == moment) return slot.version;  // another thread has just looked
  // In this order, since a packed file gets its name before the plain one is removed.
  std::optional<FileStamp> stamp;
  Form form = Form::kPlain;
  for (const Form each : kAllForms) {
    const std::filesystem::path& path = files_.Of(stones, each).path;
    if (stamp || path.empty()) continue;
    stamp = StampOf(path);
    form = each;
  }
  const bool known = slot.version != kAbsent;
  const bool changed = known && (stamp != slot.stamp || form != FormOf(slot.version));
  if (stamp && (changed || !known)) {
    do ++slot.latest;
    while (FormOf(slot.latest) != form);
  }
  const Version version = stamp ? slot.latest : kAbsent;
  if (changed) ++changes_;
  slot.version = version;
  slot.stamp = stamp.value_or(FileStamp());
  slot.believed_at = stamp ? moment : 0;
  lock.unlock();
  if (changed) on_change_(stones);
  return version;
}

}  // namespace awari
