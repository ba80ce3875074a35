#include "solver/build/on_demand_tables.h"

#include <algorithm>
#include <future>
#include <limits>

#include "solver/runtime/machine.h"
#include "solver/schedule/solver.h"

namespace awari {

// OpenMP may bind the thread that starts a team. It also keeps that team, and after a fork waits
// for it for ever. So the solver has a thread of its own, which takes both along when it ends.
std::shared_ptr<const MemoryTable> OnDemandTables::Get(TableId id) {
  Shelf& shelf = shelves_[static_cast<int>(id.rules)];
  const std::lock_guard lock(shelf.mutex);
  if (!shelf.tables.at(id.stones)) std::async(std::launch::async, [&] { Solve(id, shelf); }).get();
  return shelf.tables[id.stones];
}

void OnDemandTables::Solve(TableId id, Shelf& shelf) const {
  const Resources resources{std::min(most_threads_, AvailableThreads()),
                            std::numeric_limits<std::uint64_t>::max()};
  const Workers workers(resources.threads);
  Communicator alone;
  Arena arena(Place(id.stones, PlaneGroupsOf(id.rules).back(), resources).arena_bytes);
  Solver solver(id.rules, {workers, BestKernels(), alone, arena, nullptr, resources.GetGrain()});
  for (int stones = 0; stones <= id.stones; ++stones) {
    if (shelf.tables[stones] || stones == id.stones - 1) continue;  // no capture takes one stone
    Meter meter({id.rules, stones});
    const auto place = [&](const std::vector<Plane>& planes) {
      return Place(stones, planes, resources);
    };
    shelf.tables[stones] = std::make_shared<const MemoryTable>(
        solver.SolveIntoMemory(stones, place, TablesInMemory(shelf.tables), meter));
  }
}

}  // namespace awari
