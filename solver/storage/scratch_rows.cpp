#include "solver/storage/scratch_rows.h"

#include "db/checksum.h"

namespace awari {

ScratchRows::ScratchRows(ScratchFile& file, std::size_t rows, std::size_t row_bytes)
    : file_(file),
      row_bytes_(row_bytes),
      row_pages_(PiecesOf(row_bytes, kPageBytes)),
      first_byte_(file.Reserve(rows * row_bytes)),
      checksums_(rows * row_pages_) {}

template <class Visit>
void ScratchRows::ForChecksums(Range pages, const Cell* cells, const Visit& visit) const {
  for (std::size_t page = pages.first; page < pages.end; ++page) {
    const std::span bytes(cells, BytesOf({page, page + 1}));
    visit(page, ShortChecksum(std::as_bytes(bytes)));
    cells += bytes.size();
  }
}

void ScratchRows::Read(Range pages, Cell* to) const {
  if (pages.Size() == 0) return;
  file_.Read(first_byte_ + OffsetOf(pages.first), {to, BytesOf(pages)});
  ForChecksums(pages, to, [&](std::size_t page, std::uint32_t checksum) {
    if (checksum != checksums_[page]) throw DamagedScratch(file_.Path());
  });
}

void ScratchRows::Write(Range pages, const Cell* from) {
  if (pages.Size() == 0) return;
  ForChecksums(pages, from,
               [&](std::size_t page, std::uint32_t checksum) { checksums_[page] = checksum; });
  file_.Write(first_byte_ + OffsetOf(pages.first), {from, BytesOf(pages)});
}

void ScratchRows::Prefetch(Range pages) const {
  if (pages.Size() > 0) file_.Prefetch(first_byte_ + OffsetOf(pages.first), BytesOf(pages));
}

}  // namespace awari
