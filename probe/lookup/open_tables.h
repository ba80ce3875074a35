#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>

#include "db/folder.h"
#include "db/reader.h"
#include "probe/lookup/folder_watch.h"
#include "probe/lookup/per_processor.h"

namespace awari {

struct OpenTable {
  TableReader reader;
  FolderWatch::Version version;  // the file is of that one, or of a later one
  std::uint32_t opening;         // differs each time that a table of this size is opened
};

// The open files of one rule set, and the working memory to read them with. Thread-safe.
//
// A table is opened once for all threads. Each processor has a lane with a decoder and its own
// pointers to the tables, so a read touches no lock or count that the other processors use.
class OpenTables {
  struct Lane;

 public:
  // A lane, which is one thread's for as long as this lives.
  class Lease {
   public:
    explicit Lease(OpenTables& tables);

    // Null if the folder lacks the table. Throws as TableReader does.
    const OpenTable* Table(int stones, FolderWatch::Version version);
    BlockDecoder& Decoder() { return lane_.tools->decoder; }

   private:
    OpenTables& tables_;
    Lane& lane_;
    std::lock_guard<std::mutex> lock_;
  };

  OpenTables(std::filesystem::path folder, Rules rules, const FileSystem& file_system)
      : folder_(std::move(folder)), rules_(rules), file_system_(file_system) {}

  std::filesystem::path PathOf(int stones) const { return TablePath(folder_, {rules_, stones}); }

  // Waits for the reads that are under way, so the caller must hold no lease.
  void Close(int stones);

 private:
  struct Tools {
    BlockDecoder decoder;
    std::array<std::shared_ptr<const OpenTable>, kMaxStones + 1> tables;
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

  std::filesystem::path folder_;
  Rules rules_;
  const FileSystem& file_system_;
  std::array<Slot, kMaxStones + 1> slots_;
  PerProcessor<Lane> lanes_;
};

}  // namespace awari
