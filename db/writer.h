#pragma once

#include <filesystem>
#include <vector>

#include "db/encoder.h"
#include "db/file.h"
#include "db/layout_1.h"

namespace awari {

// Where a table is until it is whole.
std::filesystem::path PartialTablePath(const std::filesystem::path& folder, TableId id);

// Writes a table aside and gives it its name only once it is whole and on the disk. The caller
// holds the folder's build lock. Failures throw Error(kSystem) and leave nothing behind.
class TableWriter {
 public:
  TableWriter(const std::filesystem::path& folder, TableId id,
              const FileSystem& file_system = RealFileSystem());
  ~TableWriter();

  // One call at a time, in file order. It may run beside SetDigest.
  void Append(Plane plane, const EncodedBlocks& blocks);
  void SetDigest(Plane plane, const Digest& digest);
  // Requires that every block has been written. Returns the size of the file.
  std::uint64_t Commit();

 private:
  PlaneSummary& Summary(Plane plane);
  void WritePage();

  std::filesystem::path final_path_;
  TableHeader header_;
  LayoutOfFormat1 layout_;
  const FileSystem& file_system_;
  File file_;
  std::vector<IndexEntry> page_;
  std::uint64_t pages_ = 0;
  std::uint64_t sent_to_disk_ = 0;
};

}  // namespace awari
