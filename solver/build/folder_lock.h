#pragma once

#include <filesystem>
#include <optional>
#include <thread>

#include "db/file.h"
#include "db/table.h"

namespace awari {

// The right to write one rule set's tables in a folder, for as long as the object lives.
//
// It is a flock where the file system has those. Elsewhere it is a claim: a file that names the
// process, and whose time is kept fresh. A claim outlives a process that is killed, so it lapses
// when that process is seen to be gone or, from another machine, when its time has grown old.
class FolderLock {
 public:
  // Throws Error(kLocked) at once if another build holds it.
  FolderLock(const std::filesystem::path& folder, Rules rules, const FileSystem& file_system);
  ~FolderLock();
  FolderLock(const FolderLock&) = delete;
  FolderLock& operator=(const FolderLock&) = delete;

 private:
  bool Claim();

  File lock_;
  std::filesystem::path claim_;
  std::jthread renewer_;  // runs while the claim is ours
};

}  // namespace awari
