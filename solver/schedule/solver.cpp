#include "solver/schedule/solver.h"

#include "solver/stages/exits.h"
#include "solver/stages/sweep.h"
#include "solver/stages/worklist.h"

namespace awari {
namespace {

// The worths come after the exits, whose capture rows borrow their memory.
void SetUp(TableWork& work, const Placement& placement, const CaptureSources& smaller) {
  const auto add = [&](auto& matrices, const auto& in_memory, Cell fill) {
    for (int split = 0; split <= work.stones; ++split) {
      matrices[split] = &work.store.Add(SplitShape(work.stones, split), in_memory[split], fill);
    }
  };
  work.meter.Begin(Stage::kExits);
  for (const Plane plane : work.planes) {
    add(work.exits[static_cast<int>(plane)], placement.exits_in_memory, kNoMove);
    FindExits(work, plane, smaller);
  }
  for (const Plane plane : work.planes) {
    add(work.worths[static_cast<int>(plane)], placement.worths_in_memory,
        CellOf(-EndlessValue(plane, work.stones)));
  }
}

// The most lopsided pair first: the emptier side's crossing moves then read this sweep's worths.
void Sweep(const TableWork& work, Sweeper& sweeper, Checkpoint* checkpoint) {
  for (int fuller = work.stones; 2 * fuller >= work.stones; --fuller) {
    work.meter.Begin(Stage::kSweeps);
    for (const Plane plane : work.planes) {
      sweeper.SweepPair(plane, fuller);
      work.meter.Advance(work.ShareOf(fuller) * (2 * fuller == work.stones ? 1 : 2));
    }
    if (checkpoint == nullptr) continue;
    work.meter.Begin(Stage::kCheckpoints);
    checkpoint->SaveIfDue(work);
  }
  ++work.meter.Report().sweeps;
}

void Settle(const TableWork& work, std::size_t worklist_capacity, Checkpoint* checkpoint) {
  ChangeLog log(worklist_capacity);
  Sweeper sweeper(work, log);
  while (true) {
    log.Clear();
    Sweep(work, sweeper, checkpoint);
    if (work.store.GetCommunicator().Any(log.Overflowed())) continue;
    work.meter.Begin(Stage::kWorklist);
    if (FinishByWorklist(work, log)) return;
  }
}

}  // namespace

void Solver::Solve(int stones, const Placer& place, const CaptureSources& smaller,
                   Checkpoint* checkpoint, Meter& meter,
                   const std::function<void(const SolvedPlane&)>& deliver) {
  meter.Begin(Stage::kPlans);
  setup_.workers.Run([&] {
    for (const std::vector<Plane>& planes : PlaneGroupsOf(setup_.rules)) {
      const Placement placement = place(static_cast<int>(planes.size()));
      setup_.arena.Limit(placement.arena_bytes);
      geometry_.Extend(stones, setup_.workers);
      Store store(setup_.arena, setup_.scratch, setup_.communicator, setup_.workers);
      TableWork work{stones, planes, geometry_, setup_.kernels, store, meter};
      SetUp(work, placement, smaller);
      meter.Begin(Stage::kCheckpoints);
      if (checkpoint != nullptr) checkpoint->Restore(work);
      Settle(work, placement.worklist_capacity, checkpoint);
      for (const Plane plane : planes) {
        meter.Begin(Stage::kReordering);
        const SolvedPlane solved(work, plane);
        meter.Begin(Stage::kCompression);
        deliver(solved);
      }
    }
  });
}

MemoryTable Solver::SolveIntoMemory(int stones, const Placer& place, const CaptureSources& smaller,
                                    Meter& meter) {
  MemoryTable table{{setup_.rules, stones}};
  Solve(stones, place, smaller, nullptr, meter, [&](const SolvedPlane& plane) {
    std::vector<std::int8_t>& values = table[plane.GetPlane()];
    values.reserve(BoardCount(stones));
    Store& store = plane.Work().store;
    RowFetcher fetcher(store);
    for (RowCursor cursor(stones); !cursor.Done(); cursor.Next()) {
      if (store.UsesScratch()) {
        plane.Want(fetcher, cursor.Split(), cursor.Rank());
        fetcher.Fetch();
      }
      const std::span row = plane.Row(cursor.Split(), cursor.Rank());
      values.insert(values.end(), row.begin(), row.end());
    }
  });
  return table;
}

}  // namespace awari
