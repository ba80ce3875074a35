#pragma once

#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "db/file.h"

namespace awari {

// Keeps the few most recently used files open, however many tables share it. Thread-safe.
class DescriptorPool {
 public:
  static constexpr std::size_t kCapacity = 6;

  // `reader` is any number unique to the caller, so that a new reader of a path never inherits
  // the descriptor of a file that has since been replaced.
  std::shared_ptr<const File> Open(std::uint64_t reader, const std::filesystem::path& path);
  std::uint64_t NewReader();

 private:
  struct Entry {
    std::uint64_t reader;
    std::shared_ptr<const File> file;
  };

  std::mutex mutex_;
  std::vector<Entry> entries_;  // most recently used first
  std::uint64_t readers_ = 0;
};

}  // namespace awari
