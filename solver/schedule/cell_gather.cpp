#include "solver/schedule/cell_gather.h"

#include <algorithm>
#include <array>
#include <atomic>
#include <tuple>
#include <utility>

namespace awari {

void CellGather::ServeThoseAtHand(std::span<CellRef> refs, bool swap) {
  // Addresses first, so that many cache misses are under way before the first is needed.
  constexpr std::size_t kGroup = 64;
  for (; !refs.empty(); refs = refs.subspan(std::min(kGroup, refs.size()))) {
    const std::size_t count = std::min(kGroup, refs.size());
    std::array<Cell*, kGroup> cells;
    for (std::size_t index = 0; index < count; ++index) {
      const CellRef& ref = refs[index];
      const Matrix& matrix = store_[ref.matrix];
      cells[index] = matrix.AtHand(ref.row)
                         ? matrix.Memory()[matrix.GetShare().Local(ref.row)] + ref.column
                         : nullptr;
      __builtin_prefetch(cells[index]);
    }
    for (std::size_t index = 0; index < count; ++index) {
      Cell& cell = refs[index].cell;
      if (cells[index] == nullptr) continue;
      if (swap) {
        cell = std::atomic_ref(*cells[index]).exchange(cell, std::memory_order_relaxed);
      } else {
        cell = *cells[index];
      }
    }
  }
}

void CellGather::ServeFromScratch(std::vector<CellRef*>& refs, bool swap) {
  const auto row_of = [](const CellRef* ref) { return std::tuple(ref->matrix, ref->row); };
  std::sort(refs.begin(), refs.end(), [&](auto* a, auto* b) { return row_of(a) < row_of(b); });
  store_.GetWorkers().ForRanges(refs.size(), 64, [&](std::size_t at, std::size_t end, int thread) {
    // A row belongs to the range in which its first cell falls.
    while (at > 0 && at < end && row_of(refs[at]) == row_of(refs[at - 1])) ++at;
    while (at < end) {
      const CellRef* first = refs[at];
      Matrix& matrix = store_[first->matrix];
      const std::size_t local = matrix.GetShare().Local(first->row);
      Cell* row = rows_[thread].Fit(matrix.Stride());
      matrix.Read(local, 1, row);
      for (; at < refs.size() && row_of(refs[at]) == row_of(first); ++at) {
        CellRef& ref = *refs[at];
        ref.cell = swap ? std::exchange(row[ref.column], ref.cell) : row[ref.column];
      }
      if (swap) matrix.Write(local, 1, row);
    }
  });
}

void CellGather::Carry(Lists lists, bool swap) {
  const Workers& workers = store_.GetWorkers();
  const Share& share = store_.GetShare();
  // Among ranks every cell goes by post, one's own too: whose it is would be a branch past
  // guessing.
  const bool alone = share.ranks == 1;
  if (alone) {
    workers.For(lists.size(), [&](std::size_t list, int) { ServeThoseAtHand(*lists[list], swap); });
  }
  if (store_.AllAtHand()) return;

  const auto for_those_elsewhere = [&](const auto& visit) {
    for (std::vector<CellRef>* list : lists) {
      for (CellRef& ref : *list) {
        if (!alone || !store_[ref.matrix].InMemory()) visit(ref, share.Owner(ref.row));
      }
    }
  };
  by_owner_.resize(share.ranks);
  for (std::vector<CellRef>& refs : by_owner_) refs.clear();
  for_those_elsewhere(
      [&](const CellRef& ref, std::size_t owner) { by_owner_[owner].push_back(ref); });
  Store::Mailroom& mail = store_.GetMailroom();
  mail.requests.Assign(by_owner_);
  const RankBuffers& asked = store_.GetCommunicator().Exchange(mail.requests, mail.requests_in);

  std::vector<CellRef*> on_scratch;
  for (std::size_t rank = 0; rank < share.ranks; ++rank) {
    const std::span<CellRef> refs = asked.Of<CellRef>(rank);
    workers.ForRanges(refs.size(), 4096, [&](std::size_t begin, std::size_t end, int) {
      ServeThoseAtHand(refs.subspan(begin, end - begin), swap);
    });
    for (CellRef& ref : store_.UsesScratch() ? refs : refs.first(0)) {
      if (!store_[ref.matrix].InMemory()) on_scratch.push_back(&ref);
    }
  }
  ServeFromScratch(on_scratch, swap);

  const RankBuffers& answers = store_.GetCommunicator().Exchange(asked, mail.replies_in);
  std::vector<std::size_t> next(share.ranks);
  for_those_elsewhere([&](CellRef& ref, std::size_t owner) {
    ref.cell = answers.Of<CellRef>(owner)[next[owner]++].cell;
  });
}

}  // namespace awari
