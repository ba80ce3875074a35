#pragma once

#include <array>
#include <atomic>
#include <filesystem>
#include <list>
#include <mutex>
#include <utility>

#include "db/header.h"
#include "probe/lookup/folder_reader.h"

namespace awari {

struct KnownTable {
  explicit KnownTable(TableHeader read, std::filesystem::path at)
      : header(std::move(read)), path(std::move(at)) {}

  const TableHeader header;
  const std::filesystem::path path;
  std::atomic<FolderWatch::Version> version = FolderWatch::kAbsent;
  // If it is packed: by stones, the table that was last found to be one that it was packed with.
  mutable std::array<std::atomic<const KnownTable*>, kMaxStones> accepted{};
};

// The headers of the packed tables and of the tables that those rely on. Thread-safe.
class KnownTables {
 public:
  explicit KnownTables(FolderReader& reader) : reader_(reader) {}

  // Null unless that version has been read already.
  const KnownTable* IfRead(int stones, FolderWatch::Version version) const noexcept {
    const KnownTable* table = slots_[stones].current.load(std::memory_order_acquire);
    return table != nullptr && table->version == version ? table : nullptr;
  }

  // Null if the file has gone. Throws as TableReader does.
  const KnownTable* Read(int stones, FolderWatch::Version version);

 private:
  struct Slot {
    std::atomic<const KnownTable*> current = nullptr;
    std::mutex reading;
    // Probes take no lock, so a header is never freed. Only one that differs takes more memory.
    std::list<KnownTable> kept;
  };

  FolderReader& reader_;
  std::array<Slot, kMaxStones + 1> slots_;
};

}  // namespace awari
