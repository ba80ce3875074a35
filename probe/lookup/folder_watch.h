#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <functional>
#include <mutex>
#include <utility>

#include "awari/board.h"
#include "probe/lookup/table_files.h"

namespace awari {

// Tells when a table's file has been deleted, replaced or written over, so that what was read from
// it can be dropped. That file is the plain one or, if there is none, the packed one. Thread-safe.
//
// To ask the file system costs many times a cached probe, so an answer is believed for up to 10 ms,
// or until Expire is called. That a file is absent is never believed.
class FolderWatch {
 public:
  // Grows with each file that a table has had, and tells its form.
  using Version = std::uint32_t;
  static constexpr Version kAbsent = 0;
  static constexpr Form FormOf(Version version) {
    return static_cast<Form>(version % kAllForms.size());
  }

  // `on_change` gets the stones of a table that has gone or changed. The thread that noticed calls
  // it, with no lock held. `files` outlives this.
  FolderWatch(const TableFiles& files, std::function<void(int)> on_change)
      : files_(files), on_change_(std::move(on_change)) {}

  Version VersionOf(int stones) {
    const std::uint64_t moment = Moment();
    Slot& slot = slots_[stones];
    return slot.believed_at.load(std::memory_order_acquire) == moment ? slot.version.load()
                                                                      : Look(stones, moment);
  }

  // Without asking the file system. A file that was never looked for counts as absent.
  Version LastSeen(int stones) const noexcept { return slots_[stones].version; }

  void Expire() { expiries_.fetch_add(1, std::memory_order_relaxed); }

  // How many files it has seen go or change.
  std::uint64_t Changes() const { return changes_; }

 private:
  struct Slot {
    std::atomic<std::uint64_t> believed_at = 0;
    std::atomic<Version> version = kAbsent;
    std::mutex looking;
    FileStamp stamp;
    Version latest = kAbsent;
  };

  // Grows with the time and with each Expire, and is never 0.
  std::uint64_t Moment() const;
  Version Look(int stones, std::uint64_t moment);

  const TableFiles& files_;
  std::function<void(int)> on_change_;
  std::array<Slot, kMaxStones + 1> slots_;
  std::atomic<std::uint64_t> expiries_ = 1;
  std::atomic<std::uint64_t> changes_ = 0;
};

}  // namespace awari
