#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <vector>

#include "db/descriptor_pool.h"
#include "db/format.h"

struct ZSTD_DCtx_s;

namespace awari {

// The working memory of reading blocks. One thread uses it at a time, with any tables.
class BlockDecoder {
 public:
  BlockDecoder();

 private:
  friend class TableFile;

  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
  std::vector<std::byte> frames_;
};

// Reads one table file. Thread-safe. Whatever it returns has passed its checksum; otherwise it
// throws Error with kDamagedTable, kNewerFormat or kSystem.
class TableFile {
 public:
  // Reads the header. Throws Error(kMissingTable) if the folder lacks the table. Tables that share
  // a pool share its few descriptors.
  TableFile(const std::filesystem::path& folder, TableId id,
            std::shared_ptr<DescriptorPool> pool = std::make_shared<DescriptorPool>());

  const std::filesystem::path& Path() const { return path_; }
  const TableHeader& Header() const { return header_; }
  const TableLayout& Layout() const { return layout_; }

  // Of the header and the index, and so of every byte: equal for two files only if they are alike.
  // It reads about a byte for each thousand boards.
  std::uint64_t ContentChecksum() const;

  // Decodes `count` consecutive blocks, one straight after another, and returns how many values
  // they held. `values` has room for them: at most kBlockValues each.
  std::size_t ReadBlocks(std::uint64_t first, std::uint64_t count, std::int8_t* values,
                         BlockDecoder& decoder) const;

 private:
  std::filesystem::path path_;
  std::shared_ptr<DescriptorPool> pool_;
  std::uint64_t reader_;
  TableHeader header_;
  TableLayout layout_;
};

// Reads any stretches of one split. A block that two stretches in a row share is decoded once.
class SplitReader {
 public:
  SplitReader(const TableFile& table, Plane plane, int mover_stones, BlockDecoder& decoder)
      : table_(table),
        first_block_(table.Layout().FirstBlock(plane, mover_stones)),
        decoder_(decoder) {}

  // The values from the split's board number `first` on.
  void Read(std::uint64_t first, std::span<std::int8_t> values);

 private:
  const TableFile& table_;
  std::uint64_t first_block_;
  BlockDecoder& decoder_;
  std::optional<std::uint64_t> kept_block_;
  std::array<std::int8_t, kBlockValues> kept_;
};

}  // namespace awari
