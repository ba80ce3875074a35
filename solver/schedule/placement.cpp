#include "solver/schedule/placement.h"

#include <algorithm>
#include <limits>

#include "solver/geometry/geometry.h"
#include "solver/stages/change_log.h"
#include "solver/store/column_share.h"
#include "solver/store/store.h"

namespace awari {
namespace {

constexpr std::uint64_t kMebibyte = 1 << 20;

// Rank 0 has the first strip of every matrix, so no rank has more.
Share LargestShare(const Resources& resources) {
  return {0, static_cast<std::size_t>(resources.ranks)};
}

// The rows that one strip reads: its exits and up to six moves a row, of which the sources grow
// with the stones that cross. They are never more than the splits that those moves can reach.
std::uint64_t MostBytesOfAStrip(int stones) {
  std::uint64_t most = 0;
  std::uint64_t reachable = 0;
  for (int split = 0; split <= stones; ++split) {
    const Shape shape = SplitShape(stones, split);
    reachable += shape.Bytes({});
    const std::uint64_t sources =
        kLanes * (kRowPits * shape.Stride() + StrideOf(HalfCount(stones)));
    const Shape captures = CaptureShape(stones, split);
    most = std::max({most, std::min(reachable, sources) + kLanes * shape.Stride(),
                     std::min(captures.rows, kLanes * kRowPits) * captures.Stride()});
  }
  return most;
}

// All that a rank needs outside the arena.
std::uint64_t Overhead(int stones, int planes, const Resources& resources, bool all_at_hand) {
  constexpr std::uint64_t kProgram = 20 * kMebibyte;
  constexpr std::uint64_t kMessaging = 24 * kMebibyte;
  const std::uint64_t thread = 2 * kMebibyte + kLanes * StrideOf(HalfCount(stones / 2)) +
                               kLanes * std::min<std::uint64_t>(kLoadColumns, HalfCount(stones));
  // The parts of two batches, compressed, and the values of the one that each thread has in hand.
  const std::uint64_t encoded =
      std::min<std::uint64_t>(2 * BoardCount(stones), 2 * kBatchBytes) * resources.threads;
  std::uint64_t bytes =
      kProgram + Geometry::MostBytes(stones) + resources.threads * thread + encoded;
  if (all_at_hand) return bytes;

  const std::uint64_t batch =
      std::max(MostBytesOfAStrip(stones),
               std::min<std::uint64_t>(BoardCount(stones),
                                       2 * kBatchBytes * resources.threads * resources.ranks));
  const std::uint64_t rows = kLayouts[kRowPits + 1][stones];
  const std::uint64_t row_bookkeeping = sizeof(const Cell*) + sizeof(std::uint32_t);
  bytes += batch + (2 * planes + 1) * rows * row_bookkeeping;
  return resources.ranks == 1 ? bytes : bytes + 2 * batch + kMessaging;
}

// A change in the worklist costs as much as sweeping hundreds of boards, and thousands once it has
// to read rows from scratch. Past this many changes, another sweep is the cheaper way on.
std::uint64_t WorklistCapacity(int stones, int planes, int ranks, double worths_on_scratch,
                               double exits_on_scratch) {
  const double row_ns = 1000 + 0.2 * static_cast<double>(HalfCount(stones / 2));
  const double change_ns = 220 + (7 * worths_on_scratch + exits_on_scratch) * row_ns;
  const double board_ns = 1.2 + 2 * worths_on_scratch + 0.3 * exits_on_scratch;
  const double boards = static_cast<double>(BoardCount(stones)) * planes / ranks;
  return std::max<std::uint64_t>(1024, static_cast<std::uint64_t>(boards * board_ns / change_ns));
}

class Planner {
 public:
  Planner(int stones, int planes, const Resources& resources)
      : stones_(stones), planes_(planes), resources_(resources) {
    const Share share = LargestShare(resources);
    for (int split = 0; split <= stones; ++split) {
      const Shape shape = SplitShape(stones, split);
      const Shape captures = CaptureShape(stones, split);
      split_bytes_.push_back(shape.Bytes(share));
      largest_ = std::max(largest_, shape.Bytes(share));
      largest_columns_ = std::max(largest_columns_, ColumnShare::Bytes(shape, share));
      captures_ = std::max(captures_, captures.Bytes(share) + ColumnShare::Bytes(captures, share));
    }
  }

  // Fills in the sizes that follow from the choice of splits.
  Placement Sized(Placement placement) const {
    const std::uint64_t all = Bytes(~decltype(placement.exits_in_memory)());
    const std::uint64_t worths = Bytes(placement.worths_in_memory);
    const std::uint64_t exits = Bytes(placement.exits_in_memory);
    // A pair in hand has one spare matrix, and one of its own if that lives on scratch.
    const std::uint64_t in_hand = largest_ * (worths == all ? 1 : 2) + largest_columns_;
    placement.arena_bytes = exits + std::max(captures_, worths + in_hand);
    placement.scratch_bytes = 2 * all - worths - exits;
    const auto off = [&](std::uint64_t bytes) { return 1 - static_cast<double>(bytes) / all; };
    placement.worklist_capacity =
        WorklistCapacity(stones_, planes_, resources_.ranks, off(worths), off(exits));
    const bool all_at_hand = placement.scratch_bytes == 0 && resources_.ranks == 1;
    placement.memory_bytes = placement.arena_bytes + placement.worklist_capacity * sizeof(Change) +
                             Overhead(stones_, planes_, resources_, all_at_hand);
    return placement;
  }

 private:
  std::uint64_t Bytes(const std::bitset<kMaxStones + 1>& splits) const {
    std::uint64_t bytes = 0;
    for (int split = 0; split <= stones_; ++split) bytes += splits[split] ? split_bytes_[split] : 0;
    return bytes * planes_;
  }

  int stones_;
  int planes_;
  Resources resources_;
  std::vector<std::uint64_t> split_bytes_;
  std::uint64_t largest_ = 0;
  std::uint64_t largest_columns_ = 0;
  std::uint64_t captures_ = 0;
};

}  // namespace

Shape CaptureShape(int stones, int kept_stones) {
  return {HalfCount(kept_stones), CaptureRowOffset(stones - kept_stones, kMostCapture + 1)};
}

std::vector<std::vector<Plane>> PlaneGroupsOf(Rules rules) {
  if (rules == Rules::kOware) return {{Plane::kValue}, {Plane::kLower, Plane::kUpper}};
  return {{Plane::kValue}};
}

// Memory goes first to the worths, which a sweep reads several times and the exits only once, and
// among them first to the splits with short rows, which are the dearest to fetch.
Placement Place(int stones, int planes, const Resources& resources) {
  const Planner planner(stones, planes, resources);
  Placement candidate = planner.Sized({});
  Placement best = candidate;
  for (const auto splits : {&Placement::worths_in_memory, &Placement::exits_in_memory}) {
    for (int split = stones; split >= 0; --split) {
      (candidate.*splits).set(split);
      candidate = planner.Sized(candidate);
      if (candidate.memory_bytes <= std::max(resources.memory, best.memory_bytes)) best = candidate;
    }
  }
  return best;
}

}  // namespace awari
