#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "solver/storage/scratch_file.h"

namespace awari {

// Rows of one length in the scratch file. Each page of a row has a checksum, which stays in memory,
// and reading throws DamagedScratch if that fails. Threads may read and write different pages at
// once.
class ScratchRows {
 public:
  static constexpr std::size_t kPageBytes = 4096;

  ScratchRows(ScratchFile& file, std::size_t rows, std::size_t row_bytes);

  static std::uint64_t ChecksumBytes(std::size_t rows, std::size_t row_bytes) {
    return rows * PiecesOf(row_bytes, kPageBytes) * sizeof(std::uint64_t);
  }

  std::size_t RowBytes() const { return row_bytes_; }

  // These are counted in pages, row after row. The last page of a row may be short.
  Range PagesOf(Range rows) const { return {rows.first * row_pages_, rows.end * row_pages_}; }
  Range PageAt(std::size_t row, std::size_t byte) const {
    const std::size_t page = row * row_pages_ + byte / kPageBytes;
    return {page, page + 1};
  }
  void Read(Range pages, Cell* to) const;
  void Write(Range pages, const Cell* from);
  // Has the disk begin to read them.
  void Prefetch(Range pages) const;

 private:
  std::uint64_t OffsetOf(std::size_t page) const {
    return page / row_pages_ * row_bytes_ + page % row_pages_ * kPageBytes;
  }
  std::uint64_t BytesOf(Range pages) const { return OffsetOf(pages.end) - OffsetOf(pages.first); }
  // Calls visit(page, its checksum) for those pages, whose cells are `cells`.
  template <class Visit>
  void ForChecksums(Range pages, const Cell* cells, const Visit& visit) const;

  ScratchFile& file_;
  std::size_t row_bytes_;
  std::size_t row_pages_;
  std::uint64_t first_byte_;
  std::vector<std::uint64_t> checksums_;
};

}  // namespace awari
