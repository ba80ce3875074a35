#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <memory>
#include <mutex>

#include "db/reader.h"
#include "probe/lookup/folder_watch.h"
#include "probe/lookup/per_processor.h"

namespace awari {

struct OpenTable {
  OpenTable(TableReader&& opened, FolderWatch::Version of_version, std::uint32_t of_opening)
      : reader(std::move(opened)), version(of_version), opening(of_opening) {}

  TableReader reader;
  FolderWatch::Version version;  // the file is of that one, or of a later one
  std::uint32_t opening;         // differs each time that a table of this size is opened
  mutable std::atomic<const void*> last_user = nullptr;  // of those that are sampled
};

// The open files of one rule set, and the working memory to read them with. Thread-safe.
//
// A table is opened once for all threads. Each processor has a lane with a decoder and its own
// pointers to the tables, so a read touches no lock or count that the other processors use. The
// kernel counts the users of a descriptor, though, so lanes that keep reading one table side by
// side each get a descriptor of their own.
class OpenTables {
  struct Lane;

 public:
  // A lane, which is one thread's for as long as this lives.
  class Lease {
   public:
    explicit Lease(OpenTables& tables);

    // Null if the folder lacks the table in the form of that version. Throws as TableReader does.
    const OpenTable* Table(int stones, FolderWatch::Version version);
    BlockDecoder& Decoder() { return lane_.tools->decoder; }

   private:
    OpenTables& tables_;
    Lane& lane_;
    std::lock_guard<std::mutex> lock_;
  };

  // Both outlive it.
  OpenTables(const TableFiles& files, const FileSystem& file_system)
      : files_(files), file_system_(file_system) {}

  const TableFile& FileOf(int stones, FolderWatch::Version version) const {
    return files_.Of(stones, FolderWatch::FormOf(version));
  }

  // Waits for the reads that are under way, so the caller must hold no lease.
  void Close(int stones);

 private:
  // A lane's use of one table.
  struct Use {
    std::shared_ptr<const OpenTable> table;
    unsigned reads = 0;
    unsigned samples_beside_others = 0;  // in a row

    bool KeepsMeetingOthers();
  };

  struct Tools {
    BlockDecoder decoder;
    std::array<Use, kMaxStones + 1> uses;
  };

  struct Lane {
    std::mutex mutex;
    std::unique_ptr<Tools> tools;  // null until the lane is first used
  };

  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const OpenTable> table;
    std::uint32_t openings = 0;
  };

  Lane& LockLane();
  std::shared_ptr<const OpenTable> Open(int stones, FolderWatch::Version version);
  void OpenForOneLane(std::shared_ptr<const OpenTable>& table) const;

  const TableFiles& files_;
  const FileSystem& file_system_;
  std::array<Slot, kMaxStones + 1> slots_;
  PerProcessor<Lane> lanes_;
};

}  // namespace awari
