#pragma once

#include <atomic>
#include <filesystem>
#include <functional>

#include "db/encoder.h"
#include "db/file.h"
#include "db/folder.h"
#include "db/header.h"
#include "db/layout_2.h"
#include "db/sha256.h"

namespace awari {

// Where a table is until it is whole.
std::filesystem::path PartialTablePath(const std::filesystem::path& folder, TableId id,
                                       Form form = Form::kPlain);
// Those of a writer that was killed. The caller holds the folder's build lock.
void RemovePartialTables(const std::filesystem::path& folder, Rules rules);

// Writes a table aside and gives it its name only once it is whole and on the disk. The caller
// holds the folder's build lock. Failures throw Error(kSystem) and leave nothing behind.
//
// Any threads of any processes encode and write the parts, in any order. Each process has a writer,
// and tells it the summary of every part, so that all agree where each goes.
class TableWriter {
 public:
  enum class Role {
    kOnly,
    kLeader,  // makes the file, and commits it
    kHelper,  // opens the file after that
  };

  TableWriter(const std::filesystem::path& folder, TableId id, const Sources& sources,
              Role role = Role::kOnly, const FileSystem& file_system = RealFileSystem());
  // Of either form. A packed table's header has all but the lengths.
  TableWriter(const std::filesystem::path& folder, TableHeader header, Role role,
              const FileSystem& file_system);
  ~TableWriter();

  const TableHeader& Header() const { return header_; }
  const LayoutOfFormat2& GetLayout() const { return layout_; }
  const SplitGrid& Parts() const { return layout_.Parts(); }
  PartEncoder NewEncoder(Plane plane) const;

  // Optional, for the only writer of a file on a local disk. Most file systems admit one write to a
  // file at a time, and half of its time goes on finding pages of memory. These two let all threads
  // do that beforehand. First this makes room for up to that many bytes after the parts placed.
  void Expect(std::uint64_t bytes);
  // Then this is called, from any thread, for each of those parts. It reads into `room`.
  void MakePagesFor(const EncodedPart& part, std::span<std::byte> room);

  // Called for every part in order, one call at a time. Returns the offset to write it at.
  std::uint64_t Place(const PartSummary& summary);
  // Thread-safe.
  void Write(const EncodedPart& part, std::uint64_t offset) const;
  // Has the disk begin on what comes before that offset, all of which has been written. One call at
  // a time, which may run beside Write.
  void StartSync(std::uint64_t offset);

  // A helper calls it when it has written its parts.
  void Sync() const { file_.Sync(); }
  // The leader calls it when every helper has synced. Returns the size of the file. `check` gets
  // the file when it is whole and on the disk, and may throw to keep it from its name.
  std::uint64_t Commit(const std::function<void(const TableFile&)>& check = {});

 private:
  std::filesystem::path final_path_;
  Role role_;
  const FileSystem& file_system_;
  TableHeader header_;
  LayoutOfFormat2 layout_;
  File file_;
  Digester fingerprint_;
  std::uint64_t placed_ = 0;
  std::uint64_t sent_to_disk_ = 0;
  std::uint64_t allocated_ = 0;
  std::atomic<std::uint64_t> with_pages_ = 0;
};

}  // namespace awari
