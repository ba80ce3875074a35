#include "solver/build/time_model.h"

#include <algorithm>
#include <cmath>

namespace awari {
namespace {

// In nanoseconds of one thread.
constexpr double kOnceABoard = 5.3;  // the exits, the worklist, the output and fresh memory
constexpr double kSweepAStoredBoard = 0.47;
constexpr double kScratchAByte = 0.16;  // to or from the page cache
constexpr double kRankFactor = 1.3;
// Cores gain less and less, as if this share of the work were serial.
constexpr double kSerialShare = 0.004;

// Bytes of memory that a sweep moves for each stored board, and that a server moves in a second.
constexpr double kSweepBytes = 8;
constexpr double kMemoryBandwidth = 200e9;

// Each sweep leaves about a third of the changes, and the worklist takes over when they fit its
// log.
double Sweeps(const Placement& placement, double boards_a_rank) {
  const double log_share =
      std::min(1.0, static_cast<double>(placement.worklist_capacity) / boards_a_rank);
  const double fall_a_sweep = std::clamp(5.2 - 0.083 * placement.shape.stones, 2.0, 4.0);
  return 2.7 + std::log(0.3 / log_share) / std::log(fall_a_sweep);
}

}  // namespace

double EstimateSeconds(const Placement& placement, std::size_t planes, double file_bytes,
                       const Resources& resources, const Conditions& conditions) {
  const auto boards = static_cast<double>(BoardCount(placement.shape.stones) * planes);
  const double stored = static_cast<double>(placement.worth_bytes) * resources.ranks;
  const double sweeps = Sweeps(placement, boards / resources.ranks);

  // A sweep reads a worth where it is kept and for about two moves, and mostly writes it back. The
  // exits, the worklist and the output together move as much as one more sweep.
  constexpr double kPassesOverAWorth = 3.7;
  const double worths = stored * placement.worths_on_scratch;
  const double on_scratch = static_cast<double>(placement.scratch_bytes) * resources.ranks;
  const double scratch_moved = (sweeps + 1) * (kPassesOverAWorth * worths + on_scratch - worths);

  const double cores = resources.threads * resources.ranks;
  const double thread_ns =
      boards * kOnceABoard + sweeps * stored * kSweepAStoredBoard + scratch_moved * kScratchAByte;
  const double computing = thread_ns / 1e9 * conditions.slowness *
                           (1 / cores + kSerialShare * (1 - 1 / cores)) *
                           (resources.ranks > 1 ? kRankFactor : 1);
  const double memory = ((sweeps + 2) * stored * kSweepBytes + 2 * scratch_moved) /
                        kMemoryBandwidth / resources.ranks;

  // Sweeps go round all of scratch, so a page cache that is only a little too small is no help.
  const bool cached = placement.memory_bytes + placement.scratch_bytes <= conditions.free_memory;
  const double scratch_disk = cached ? 0 : scratch_moved / conditions.disk_speed / resources.ranks;
  const double disk = scratch_disk + file_bytes / conditions.disk_speed;
  // Reading overlaps the computing only in part.
  const double working = std::max(computing, memory);
  return std::max(working, disk) + std::min(working, scratch_disk) / 2;
}

}  // namespace awari
