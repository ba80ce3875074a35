#pragma once

#include <filesystem>
#include <optional>

#include "db/table.h"
#include "solver/build/folder_lock.h"
#include "solver/cluster/communicator.h"

namespace awari {

// The places on disk that one build has to itself: the right to write one rule set's tables in a
// folder, and a private folder for scratch and checkpoints. Every rank makes one.
class Workspace {
 public:
  // Throws Error(kLocked) at once if another build is at work.
  Workspace(const std::filesystem::path& folder, const std::filesystem::path& scratch, Rules rules,
            Communicator& communicator, const FileSystem& file_system);
  // Leaves the private folder only if it holds a checkpoint.
  ~Workspace();

  // The disk that the checkpoints of an interrupted build take up.
  static std::uint64_t BytesLeft(const std::filesystem::path& folder,
                                 const std::filesystem::path& scratch, Rules rules);

  std::filesystem::path ScratchPath() const;
  std::filesystem::path CheckpointPath(int stones) const;
  // Once every rank has finished the table.
  void RemoveCheckpoint(int stones) const;

 private:
  Communicator& communicator_;
  std::filesystem::path private_folder_;
  std::optional<FolderLock> lock_;
};

}  // namespace awari
