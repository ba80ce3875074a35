#include "solver/schedule/worklist_runner.h"

#include <algorithm>

#include "solver/schedule/cell_gather.h"
#include "solver/stages/worklist.h"

namespace awari {

// A step goes over a batch of changes in phases, each of which only reads the table or only writes
// it. Threads work on separate parts of the batch.
bool FinishByWorklist(TableState& table, ChangeLog& log) {
  constexpr std::size_t kPartsAThread = 4;
  constexpr std::size_t kLeastPartChanges = 32;
  const std::size_t threads = table.Shape().grain.threads;
  Communicator& communicator = table.GetContext().communicator;
  CellGather gather(table);
  std::vector parts(kPartsAThread * threads,
                    Reevaluation(table.GetGeometry(), table.Shape().stones));
  std::vector<std::vector<Change>*> parents;
  std::vector<std::vector<Change>*> moves;
  for (Reevaluation& part : parts) {
    parents.push_back(&part.Parents());
    moves.push_back(&part.Moves());
  }

  for (std::size_t from_sweep = log.Size(); communicator.Any(log.Size() > 0);) {
    const std::size_t count = std::min(log.Size(), threads * kStepChangesAThread);
    // The last changes come a few at a time, and are not worth waking every thread for.
    const std::size_t in_use = std::clamp<std::size_t>(count / kLeastPartChanges, 1, parts.size());
    const auto for_parts = [&](const auto& step) {
      table.GetWorkers().For(in_use, [&](std::size_t index, int) { step(parts[index], index); });
    };
    for_parts([&](Reevaluation& part, std::size_t index) {
      part.Clear();
      for (std::size_t at = count * index / in_use; at < count * (index + 1) / in_use; ++at) {
        part.ListParents(log[at], at < from_sweep);
      }
    });
    log.DropOldest(count);
    from_sweep -= std::min(from_sweep, count);
    table.GetMeter().Report().worklist_changes += count;

    gather.Read({parents.data(), in_use});
    for_parts([](Reevaluation& part, std::size_t) { part.ListMoves(); });
    gather.Read({moves.data(), in_use});
    for_parts([](Reevaluation& part, std::size_t) { part.Evaluate(); });
    gather.Settle({parents.data(), in_use});
    for_parts([&](Reevaluation& part, std::size_t) {
      part.KeepChanges();
      log.Add(part.Parents());
    });
    if (communicator.Any(log.Overflowed())) return false;
    table.GetMeter().Advance(0);
  }
  return true;
}

}  // namespace awari
