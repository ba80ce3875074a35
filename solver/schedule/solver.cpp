#include "solver/schedule/solver.h"

#include "solver/schedule/first_worths.h"
#include "solver/schedule/sweeper.h"
#include "solver/schedule/worklist_runner.h"

namespace awari {
namespace {

// The most lopsided pair first: the emptier side's crossing moves then read this sweep's worths.
void Sweep(TableState& table, Sweeper& sweeper, ChangeLog& log, const Solver::Hooks& hooks) {
  const int stones = table.Shape().stones;
  for (int fuller = stones; 2 * fuller >= stones; --fuller) {
    table.GetMeter().Begin(Stage::kSweeps);
    for (const Plane plane : table.Planes()) {
      const Split split = table.Shape().SplitOf(plane, fuller);
      sweeper.SweepPair(split);
      table.GetMeter().Advance(table.ShareOf(split) * (2 * fuller == stones ? 1 : 2));
    }
    if (table.GetContext().communicator.Any(log.Overflowed())) log.MarkOverflowed();
    if (!hooks.between_pairs) continue;
    table.GetMeter().Begin(Stage::kCheckpoints);
    hooks.between_pairs(table);
  }
  ++table.GetMeter().Report().sweeps;
}

void Settle(TableState& table, std::size_t worklist_capacity, const Solver::Hooks& hooks) {
  ChangeLog log(worklist_capacity);
  Sweeper sweeper(table, log);
  while (true) {
    log.Clear();
    Sweep(table, sweeper, log, hooks);
    if (log.Overflowed()) continue;
    table.GetMeter().Begin(Stage::kWorklist);
    if (FinishByWorklist(table, log)) return;
  }
}

}  // namespace

void Solver::Solve(int stones, const Placer& place, const CaptureSources& smaller, Meter& meter,
                   const Hooks& hooks) {
  context_.workers.Run([&] {
    for (const std::vector<Plane>& planes : PlaneGroupsOf(rules_)) {
      meter.Begin(Stage::kPlans);
      const Placement placement = place(planes);
      context_.arena.Limit(placement.arena_bytes);
      geometry_.Extend(stones, context_.workers);
      TableState table(context_, geometry_, placement.shape, planes, placement.floor_bytes, meter);
      CaptureFeed captures(table, smaller);

      // The shortest rows first, so that their floors, the dearest to fetch, stay in memory.
      meter.Begin(Stage::kExits);
      if (context_.grain.ManyThreads()) context_.arena.Touch(context_.workers);
      for (int mover = stones; mover >= 0; --mover) {
        for (const Plane plane : planes) {
          const Split split = placement.shape.SplitOf(plane, mover);
          SetFirstWorths(table, split, captures);
          meter.Advance(table.ShareOf(split));
        }
      }

      meter.Begin(Stage::kCheckpoints);
      if (hooks.before_sweeps) hooks.before_sweeps(table);
      Settle(table, placement.worklist_capacity, hooks);

      for (const Plane plane : planes) {
        for (int mover = 0; mover <= stones; ++mover) {
          meter.Begin(Stage::kReordering);
          SolvedSplit solved(table, placement.shape.SplitOf(plane, mover), captures);
          meter.Advance(table.ShareOf(solved.GetSplit()));
          meter.Begin(Stage::kCompression);
          hooks.deliver(solved);
        }
      }
    }
  });
}

MemoryTable Solver::SolveIntoMemory(int stones, const Placer& place, const CaptureSources& smaller,
                                    Meter& meter) {
  MemoryTable table{{rules_, stones}};
  const auto deliver = [&](SolvedSplit& solved) {
    const Split split = solved.GetSplit();
    std::vector<std::int8_t>& values = table[split.plane];
    values.resize(BoardCount(stones));
    const std::size_t columns = HalfCount(split.opponent);
    solved.Gather([&](std::size_t) { return Range{0, split.Rows() * columns}; });
    context_.workers.ForPieces(
        {0, split.Rows()}, kTransferBytes / columns, [&](Range file_rows, int thread) {
          Half mover = HalfAt(split.mover, file_rows.first);
          for (std::size_t row = file_rows.first; row < file_rows.end; ++row, NextHalf(mover)) {
            solved.Read(row * columns, {&values[LayoutsBefore(mover, kBoardPits, stones)], columns},
                        thread);
          }
        });
  };
  Solve(stones, place, smaller, meter, {.deliver = deliver});
  return table;
}

}  // namespace awari
