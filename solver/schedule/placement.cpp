#include "solver/schedule/placement.h"

#include <algorithm>

#include "db/layout_2.h"
#include "solver/schedule/first_worths.h"
#include "solver/schedule/solved_split.h"
#include "solver/schedule/sweeper.h"
#include "solver/schedule/worklist_runner.h"

namespace awari {
namespace {

constexpr std::uint64_t kMebibyte = 1 << 20;

// The share of a plane's cells that have a floor: a little more than any table has been seen to
// have. Were it more still, the rest would go to scratch; tables that are solved without
// any get room for all.
double ShareWithAFloor(Plane plane, int stones) {
  constexpr int kLeastMeasured = 17;
  if (stones < kLeastMeasured) return 1;
  return plane == Plane::kValue ? 0.2 : plane == Plane::kLower ? 0.01 : 0.56;
}

// What the threads of a rank have for themselves. In a small table, most of them never get the kind
// of task that needs a buffer.
std::uint64_t BytesOfThreads(const TableShape& shape, std::uint64_t threads,
                             std::uint64_t worklist_capacity) {
  constexpr std::uint64_t kStackAndCodecs = 144 << 10;
  constexpr std::uint64_t kListsAChange = 300;
  const std::uint64_t boards = BoardCount(shape.stones);
  // One buffer serves for a row, for a transfer to scratch, and for a piece of a checkpoint.
  const std::uint64_t rows =
      (std::max(kTransferBytes, HalfCount(shape.stones)) + HalfCount(shape.stones)) * 5 / 4;
  const std::uint64_t lane_rows = CrossingsOf(shape.stones).size() * shape.ranks * sizeof(LaneRows);
  return threads * (kStackAndCodecs + lane_rows) +
         std::min(threads * (rows + kPartValues), boards) +
         std::min(threads * kStepChangesAThread, worklist_capacity) * kListsAChange;
}

// All else that a rank needs outside the arena, but for the log of changes.
std::uint64_t Overhead(const TableShape& shape, std::size_t planes, bool uses_scratch) {
  constexpr std::uint64_t kProgram = 14 * kMebibyte;
  constexpr std::uint64_t kMessaging = 30 * kMebibyte;
  const std::uint64_t largest_split = SplitSize(shape.stones, shape.stones / 2);
  const std::uint64_t batch_bytes = std::min<std::uint64_t>(
      largest_split,
      std::max<std::uint64_t>(shape.grain.BatchBytes(), shape.grain.BatchParts() * kPartValues));
  const std::uint64_t encoded = batch_bytes * 5 / 4;  // the parts of two batches
  std::uint64_t bytes = kProgram + Geometry::MostBytes(shape.stones) + encoded;

  for (int mover = 0; mover <= shape.stones; ++mover) {
    const Split split = shape.SplitOf(Plane::kValue, mover);
    bytes +=
        planes * Floors::IndexBytes(shape.RowBytes(split) / kLanes, PiecesOf(split.Rows(), kLanes));
    // The worths' checksums, and as many for the floors.
    if (uses_scratch)
      bytes += 2 * planes * ScratchRows::ChecksumBytes(split.Rows(), shape.RowBytes(split));
  }
  const std::uint64_t batch = std::max(batch_bytes, 2 * PanelBytes(HalfCount(shape.stones / 2)));
  if (uses_scratch) bytes += batch;                      // windows of floors
  if (shape.ranks > 1) bytes += kMessaging + 4 * batch;  // blocks, cells and rows of the output
  return bytes;
}

// A change in the worklist costs as much as sweeping hundreds of boards, and thousands once it has
// to read pages from scratch. Past this many changes, another sweep is the cheaper way on.
std::uint64_t WorklistCapacity(double boards, double worths_on_scratch, double floors_on_scratch) {
  const double change_ns = 350 + 12000 * worths_on_scratch + 1000 * floors_on_scratch;
  const double board_ns = 0.4 + 0.6 * worths_on_scratch;
  return std::max<std::uint64_t>(1024, static_cast<std::uint64_t>(boards * board_ns / change_ns));
}

}  // namespace

std::vector<std::vector<Plane>> PlaneGroupsOf(Rules rules) {
  if (rules == Rules::kOware) return {{Plane::kValue}, {Plane::kLower, Plane::kUpper}};
  return {{Plane::kValue}};
}

Placement PlaceAsGiven(int stones, const std::vector<Plane>& planes, const Resources& resources,
                       const std::bitset<kMaxStones + 1>& on_scratch, double floors_in_memory) {
  Placement placement{
      {stones, static_cast<std::size_t>(resources.ranks), resources.GetGrain(), on_scratch}};
  const TableShape& shape = placement.shape;
  std::uint64_t worths = 0;
  std::uint64_t floors = 0;
  std::uint64_t in_hand = 0;
  for (const Plane plane : planes) {
    for (int mover = 0; mover <= stones; ++mover) {
      const Split split = shape.SplitOf(plane, mover);
      const auto cells = static_cast<double>(shape.MatrixBytes(split));
      worths += shape.MatrixBytes(split);
      floors += Floors::RoomFor(
          static_cast<std::uint64_t>(cells * (1.0 / 8 + ShareWithAFloor(plane, stones))));
      placement.scratch_bytes += shape.HeldBytes(split);
      in_hand =
          std::max({in_hand, BytesToSetFirstWorths(shape, split), SolvedSplit::Bytes(shape, split),
                    mover >= split.opponent ? Sweeper::Bytes(shape, split) : 0});
    }
  }
  placement.worths_on_scratch =
      static_cast<double>(placement.scratch_bytes) / static_cast<double>(worths);
  placement.worth_bytes = worths;
  placement.floors_on_scratch = 1 - floors_in_memory;
  placement.floor_bytes =
      static_cast<std::uint64_t>(static_cast<double>(floors) * floors_in_memory) / kLanes * kLanes;
  placement.arena_bytes = worths - placement.scratch_bytes + placement.floor_bytes + in_hand;
  placement.scratch_bytes += floors - placement.floor_bytes;
  placement.worklist_capacity = WorklistCapacity(
      static_cast<double>(worths), placement.worths_on_scratch, placement.floors_on_scratch);
  placement.memory_bytes = placement.arena_bytes + placement.worklist_capacity * sizeof(Change) +
                           BytesOfThreads(shape, resources.threads, placement.worklist_capacity) +
                           Overhead(shape, planes.size(), placement.scratch_bytes > 0);
  return placement;
}

// Memory goes first to the worths, which a sweep reads several times and the floors only once, and
// among them first to the splits with short rows, which are the dearest to fetch.
Placement Place(int stones, const std::vector<Plane>& planes, const Resources& resources) {
  const Placement in_memory = PlaceAsGiven(stones, planes, resources, {}, 1);
  if (in_memory.memory_bytes <= resources.memory) return in_memory;

  std::bitset<kMaxStones + 1> on_scratch;
  on_scratch.set();
  Placement best = PlaceAsGiven(stones, planes, resources, on_scratch, 0);
  const auto consider = [&](const std::bitset<kMaxStones + 1>& splits, double floors_in_memory) {
    const Placement candidate = PlaceAsGiven(stones, planes, resources, splits, floors_in_memory);
    if (candidate.memory_bytes <= std::max(resources.memory, best.memory_bytes)) best = candidate;
  };
  for (int mover = stones; mover >= 0; --mover) consider(on_scratch.reset(mover), 0);
  constexpr int kFloorSteps = 16;
  for (int step = 1; step <= kFloorSteps; ++step)
    consider(best.shape.on_scratch, 1.0 * step / kFloorSteps);
  // A small table needs less memory whole than with the buffers for scratch.
  return in_memory.memory_bytes <= best.memory_bytes ? in_memory : best;
}

}  // namespace awari
