#include "solver/schedule/cell_gather.h"

#include <atomic>
#include <utility>

#include "solver/stages/exits.h"

namespace awari {

Range CellGather::PageOf(const Change& cell) const {
  return table_.Worths(SplitOf(cell)).Scratch().PageAt(cell.row, StripOf(cell) * kLanes);
}

bool CellGather::MayNeedFloor(const Change& cell) const {
  const Cell start = SplitOf(cell).Start();
  return cell.after < start && Negated(cell.before) <= start;
}

void CellGather::PrefetchFloor(const Change& cell) const {
  const Floors& floors = *table_.FloorsOf(SplitOf(cell));
  floors.PrefetchBlock(StripOf(cell), cell.row / kLanes, cell.row % kLanes * sizeof(LaneSet));
  if (prefetching_ && !floors.InMemory())
    floors.PrefetchFromScratch(StripOf(cell), cell.row / kLanes);
}

// Requires `before`, which may be out of date only by another settling to this same worth.
void CellGather::SetSettledWorth(Change& cell, int thread) {
  const Split split = SplitOf(cell);
  Cell floor = kNoMove;
  if (MayNeedFloor(cell)) {
    const std::size_t block = cell.row / kLanes;
    const Cell* floors =
        table_.FloorsOf(split)->Block(StripOf(cell), block, table_.MemoryOf(thread).cells);
    const std::size_t offset =
        FloorOffset(floors, Range{0, split.Rows()}.Piece(block, kLanes).Size(), cell.row % kLanes,
                    cell.column % kLanes);
    if (offset != 0) floor = floors[offset];
  }
  cell.after = SettledWorth(cell.before, cell.after, floor, split.Start());
}

void CellGather::ServeFromScratch(Change& cell, bool settle) {
  ScratchRows& scratch = table_.Worths(SplitOf(cell)).Scratch();
  const Range page = PageOf(cell);
  std::array<Cell, ScratchRows::kPageBytes> cells;
  Cell& stored = cells[(StripOf(cell) * kLanes + cell.column % kLanes) % cells.size()];
  std::unique_lock lock(page_locks_[page.first % page_locks_.size()], std::defer_lock);
  if (settle) lock.lock();
  scratch.Read(page, cells.data());
  cell.before = stored;
  if (!settle || cell.after == stored) return;
  stored = cell.after;
  scratch.Write(page, cells.data());
}

// Addresses first, so that many cache misses or reads are under way before the first is needed.
void CellGather::Serve(std::span<Change> cells, bool settle, int thread) {
  constexpr std::size_t kGroup = 64;
  for (; !cells.empty(); cells = cells.subspan(std::min(kGroup, cells.size()))) {
    const std::span group = cells.first(std::min(kGroup, cells.size()));
    std::array<Cell*, kGroup> addresses;
    for (std::size_t index = 0; index < group.size(); ++index) {
      const Change& cell = group[index];
      const Matrix& matrix = table_.Worths(SplitOf(cell));
      addresses[index] = matrix.InMemory()
                             ? matrix.Memory().Line(StripOf(cell), cell.row) + cell.column % kLanes
                             : nullptr;
      __builtin_prefetch(addresses[index]);
      if (prefetching_ && !matrix.InMemory()) matrix.Scratch().Prefetch(PageOf(cell));
      if (settle && MayNeedFloor(cell)) PrefetchFloor(cell);
    }
    if (settle) {
      for (Change& cell : group) SetSettledWorth(cell, thread);
    }
    for (std::size_t index = 0; index < group.size(); ++index) {
      Change& cell = group[index];
      if (addresses[index] == nullptr) {
        ServeFromScratch(cell, settle);
      } else if (settle) {
        cell.before =
            std::atomic_ref(*addresses[index]).exchange(cell.after, std::memory_order_relaxed);
      } else {
        cell.before = *addresses[index];
      }
    }
  }
}

void CellGather::Carry(Lists lists, bool settle) {
  prefetching_ = table_.PrefetchingPays();
  if (table_.Mine().ranks > 1) return CarryAcrossRanks(lists, settle);
  table_.GetWorkers().For(
      lists.size(), [&](std::size_t list, int thread) { Serve(*lists[list], settle, thread); });
  std::uint64_t cells = 0;
  for (const std::vector<Change>* list : lists) cells += list->size();
  table_.GetWorkers().NoteBytes(cells * kLanes);
}

// Every cell is sent to its owner, this rank's own too: whose it is would be a branch past
// guessing.
void CellGather::CarryAcrossRanks(Lists lists, bool settle) {
  const Workers& workers = table_.GetWorkers();
  const Partition& mine = table_.Mine();
  Communicator& communicator = table_.GetContext().communicator;
  // For each list and owner, first how many cells there are, and then where they begin.
  std::vector<std::vector<std::size_t>> firsts(lists.size());
  workers.For(lists.size(), [&](std::size_t list, int) {
    firsts[list].resize(mine.ranks);
    for (const Change& cell : *lists[list]) ++firsts[list][mine.Owner(cell.column / kLanes)];
  });
  std::vector<std::uint64_t> bytes(mine.ranks);
  for (std::vector<std::size_t>& of_list : firsts) {
    for (std::size_t rank = 0; rank < mine.ranks; ++rank) {
      bytes[rank] += std::exchange(of_list[rank], bytes[rank] / sizeof(Change)) * sizeof(Change);
    }
  }
  const auto for_places = [&](const auto& visit) {
    workers.For(lists.size(), [&](std::size_t list, int) {
      std::vector<std::size_t> next = firsts[list];
      for (Change& cell : *lists[list]) {
        const std::size_t owner = mine.Owner(cell.column / kLanes);
        visit(cell, out_.Of<Change>(owner)[next[owner]++]);
      }
    });
  };

  out_.Resize(bytes);
  for_places([](const Change& cell, Change& sent) { sent = cell; });
  communicator.Exchange(out_.All(), in_);
  constexpr std::size_t kTaskCells = 1024;
  for (std::size_t rank = 0; rank < mine.ranks; ++rank) {
    const std::span cells = (rank == mine.rank ? out_ : in_).Of<Change>(rank);
    workers.ForPieces({0, cells.size()}, kTaskCells, [&](Range some, int thread) {
      Serve(cells.subspan(some.first, some.Size()), settle, thread);
    });
  }
  communicator.Start(in_.All(), out_.All())();
  for_places([](Change& cell, const Change& answer) { cell = answer; });
}

}  // namespace awari
