#include "solver/storage/scratch_rows.h"

#ifdef AWARI_XXH_DISPATCH
#include <xxh_x86dispatch.h>  // which redefines XXH3_64bits
#else
#include <xxhash.h>
#endif

#include <utility>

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
    visit(page, XXH3_64bits(bytes.data(), bytes.size()));
    cells += bytes.size();
  }
}

void ScratchRows::Read(Range pages, Cell* to) const {
  if (pages.Size() == 0) return;
  file_.Read(first_byte_ + OffsetOf(pages.first), {to, BytesOf(pages)});
  ForChecksums(pages, to, [&](std::size_t page, std::uint64_t checksum) {
    if (checksum != checksums_[page]) throw DamagedScratch(file_.Path());
  });
}

// Late sweeps leave most pages as they were, and those are not written again.
void ScratchRows::Write(Range pages, const Cell* from) {
  constexpr std::size_t kLeastGap = 3;  // pages that are worth a second call to leave out
  Range run{pages.first, pages.first};
  const auto write_run = [&] {
    if (run.Size() == 0) return;
    file_.Write(first_byte_ + OffsetOf(run.first),
                {from + BytesOf({pages.first, run.first}), BytesOf(run)});
  };
  ForChecksums(pages, from, [&](std::size_t page, std::uint64_t checksum) {
    if (std::exchange(checksums_[page], checksum) == checksum) return;
    if (run.Size() == 0 || page >= run.end + kLeastGap) {
      write_run();
      run.first = page;
    }
    run.end = page + 1;
  });
  write_run();
}

void ScratchRows::Prefetch(Range pages) const {
  if (pages.Size() > 0) file_.Prefetch(first_byte_ + OffsetOf(pages.first), BytesOf(pages));
}

}  // namespace awari
