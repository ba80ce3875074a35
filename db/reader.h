// Reads a table file of any format, through its layout and its codecs. Whatever is returned has
// passed its checksum; otherwise an Error is thrown, with kDamagedTable, kNewerFormat or kSystem.
#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "db/codec.h"
#include "db/folder.h"
#include "db/layout.h"
#include "db/split_grid.h"

namespace awari {

// The working memory of reading blocks. One thread uses it at a time, with any tables.
class BlockDecoder {
 public:
  BlockDecoder();

 private:
  friend class BlockRun;

  std::unique_ptr<ZSTD_DCtx_s, std::size_t (*)(ZSTD_DCtx_s*)> context_;
  std::vector<std::byte> stored_;
};

// One open table. Thread-safe, and it takes no lock.
class TableReader {
 public:
  // Reads the header.
  explicit TableReader(const TableFile& file, const FileSystem& file_system = RealFileSystem());
  // Of the plain table. Throws Error(kMissingTable) if the folder lacks it.
  TableReader(const std::filesystem::path& folder, TableId id,
              const FileSystem& file_system = RealFileSystem());

  const std::filesystem::path& Path() const { return file_->Path(); }
  const TableHeader& Header() const { return header_; }
  const Layout& GetLayout() const { return *layout_; }

  void ReadPage(std::uint64_t number, IndexPage& page) const;

  [[noreturn]] void ThrowDamaged(const std::string& cause) const;

 private:
  friend class BlockRun;

  std::unique_ptr<const ReadOnlyFile> file_;
  TableHeader header_;
  std::unique_ptr<const Layout> layout_;
  std::vector<std::unique_ptr<const Codec>> codecs_;  // by plane
};

// The blocks that a stretch touches, which are all on one index page. They are read from the file
// in one call, and decoded as they are wanted. The run has the decoder to itself while it lives.
class BlockRun {
 public:
  BlockRun(const TableReader& table, const IndexPage& page, const Stretch& stretch,
           BlockDecoder& decoder);

  // Decodes the whole block that holds the split's entry number `index`, which must be done at most
  // once for each block. Returns the part of `room` that it filled.
  std::span<std::int8_t> Decode(std::uint64_t index, std::int8_t* room);
  // In place of that: the block's bytes, for a caller that wants one entry of a packed table.
  std::span<std::byte> Unseal(std::uint64_t index);
  [[noreturn]] void ThrowUndecodable(std::uint64_t index) const;

 private:
  [[noreturn]] void ThrowDamaged(std::uint64_t block, const char* cause) const;

  const TableReader& table_;
  const IndexPage& page_;
  Stretch stretch_;
  BlockDecoder& decoder_;
  Extent extent_;
};

// Reads any stretches of one split. A block that two stretches in a row share is decoded once.
class SplitReader {
 public:
  SplitReader(const TableReader& table, Plane plane, int split, BlockDecoder& decoder)
      : table_(table), plane_(plane), split_(split), decoder_(decoder) {}

  // The values from the split's entry number `first` on.
  void Read(std::uint64_t first, std::span<std::int8_t> values);

 private:
  // Each returns how many of the values it has filled in.
  std::size_t ReadWithinPage(std::uint64_t first, std::span<std::int8_t> values);
  std::size_t CopyKept(std::uint64_t first, std::span<std::int8_t> values) const;

  const TableReader& table_;
  Plane plane_;
  int split_;
  BlockDecoder& decoder_;
  std::optional<std::uint64_t> page_number_;
  IndexPage page_;
  Stretch kept_;  // the block of which only a part was last wanted
  std::array<std::int8_t, kMostBlockValues> kept_values_;
};

}  // namespace awari
