// Where the solver reads the tables that captures lead to.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <span>
#include <vector>

#include "db/table_check.h"

namespace awari {

class CaptureSources {
 public:
  // Fills its second argument from a split's board number `first` on.
  using Reader = std::function<void(std::uint64_t first, std::span<std::int8_t>)>;

  virtual ~CaptureSources() = default;
  // Thread-safe; the reader is for one thread.
  virtual Reader Open(int stones, Plane plane, int mover_stones, BlockDecoder& decoder) const = 0;
};

class TablesInFolder : public CaptureSources {
 public:
  // Opens those that a table of `id` needs, and throws as TableReader does.
  TablesInFolder(const std::filesystem::path& folder, TableId id);
  Reader Open(int stones, Plane plane, int mover_stones, BlockDecoder& decoder) const override;

  // Throws Error(kDamagedTable) if one of those tables was not built from the others.
  Sources Identify(Fingerprints& fingerprints) const;

 private:
  std::vector<std::unique_ptr<TableReader>> files_;  // by stones
};

class TablesInMemory : public CaptureSources {
 public:
  // `tables` is by stones, and outlives this.
  explicit TablesInMemory(std::span<const std::shared_ptr<const MemoryTable>> tables)
      : tables_(tables) {}
  Reader Open(int stones, Plane plane, int mover_stones, BlockDecoder& decoder) const override;

 private:
  std::span<const std::shared_ptr<const MemoryTable>> tables_;
};

}  // namespace awari
