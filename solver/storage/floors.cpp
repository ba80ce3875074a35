#include "solver/storage/floors.h"

#include <numeric>

namespace awari {
namespace {

constexpr std::size_t kFloorPage = ScratchRows::kPageBytes;
constexpr std::size_t kTaskPages = 64;

}  // namespace

Floors::Floors(std::size_t strips, std::size_t blocks, Order order)
    : order_(order),
      minors_(order == Order::kByStrip ? blocks : strips),
      offsets_(strips * blocks + 1) {}

std::uint64_t Floors::Place() {
  std::partial_sum(offsets_.begin(), offsets_.end(), offsets_.begin());
  return RoomFor(offsets_.back());
}

void Floors::CopyToScratch(const Cell* cells, ScratchFile& file, const Workers& workers) {
  const Range all = PagesOf({0, offsets_.size() - 1});
  scratch_.emplace(file, all.end, kFloorPage);
  workers.ForPieces(all, kTaskPages, [&](Range pages, int) {
    scratch_->Write(pages, cells + pages.first * kFloorPage);
  });
}

Range Floors::PagesOf(Range indexes) const {
  return {offsets_[indexes.first] / kFloorPage, PiecesOf(offsets_[indexes.end], kFloorPage)};
}

void Floors::Open(Range strips, Range blocks, const Workers& workers, Window& window) const {
  const auto [majors, minors] =
      order_ == Order::kByStrip ? std::pair(strips, blocks) : std::pair(blocks, strips);
  window.floors_ = this;
  window.first_major_ = majors.first;
  window.runs_.assign(majors.Size(), {memory_, 0});
  if (InMemory()) return;

  std::vector<Range> pages;
  std::size_t total = 0;
  for (std::size_t major = majors.first; major < majors.end; ++major) {
    pages.push_back(PagesOf({major * minors_ + minors.first, major * minors_ + minors.end}));
    total += pages.back().Size();
  }
  Cell* next = window.copy_.Fit(RoomFor(total * kFloorPage));
  std::vector<std::pair<Range, Cell*>> reads;
  for (std::size_t run = 0; run < pages.size(); ++run) {
    window.runs_[run] = {next, pages[run].first * kFloorPage};
    for (std::size_t piece = 0; piece < PiecesOf(pages[run].Size(), kTaskPages); ++piece) {
      reads.emplace_back(pages[run].Piece(piece, kTaskPages), next);
      next += reads.back().first.Size() * kFloorPage;
    }
  }
  workers.For(reads.size(), [&](std::size_t index, int) {
    scratch_->Read(reads[index].first, reads[index].second);
  });
}

void Floors::PrefetchAfter(Range strips, Range blocks) const {
  const Range majors = order_ == Order::kByStrip ? strips : blocks;
  const Range after =
      Range{majors.end * minors_, offsets_.size() - 1}.Piece(0, majors.Size() * minors_);
  if (after.Size() > 0) scratch_->Prefetch(PagesOf(after));
}

const Cell* Floors::Block(std::size_t strip, std::size_t block, Buffer& room) const {
  const std::size_t index = Index(strip, block);
  if (InMemory()) return memory_ + offsets_[index];
  const Range pages = PagesOf({index, index + 1});
  scratch_->Read(pages, room.Fit(pages.Size() * kFloorPage));
  return room.Data() + offsets_[index] % kFloorPage;
}

}  // namespace awari
