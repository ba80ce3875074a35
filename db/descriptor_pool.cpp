#include "db/descriptor_pool.h"

#include <algorithm>

namespace awari {

std::shared_ptr<const File> DescriptorPool::Open(std::uint64_t reader,
                                                 const std::filesystem::path& path) {
  const std::lock_guard lock(mutex_);
  auto found = std::find_if(entries_.begin(), entries_.end(),
                            [&](const Entry& entry) { return entry.reader == reader; });
  if (found == entries_.end()) {
    if (entries_.size() == kCapacity) entries_.pop_back();
    entries_.push_back({reader, std::make_shared<const File>(path, File::Mode::kRead)});
    found = entries_.end() - 1;
  }
  std::rotate(entries_.begin(), found, found + 1);
  return entries_.front().file;
}

std::uint64_t DescriptorPool::NewReader() {
  const std::lock_guard lock(mutex_);
  return readers_++;
}

}  // namespace awari
