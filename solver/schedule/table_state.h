// A table while it is being solved: where its matrices are, and who works on them.
#pragma once

#include <array>
#include <bitset>
#include <optional>
#include <vector>

#include "solver/cluster/communicator.h"
#include "solver/report.h"
#include "solver/schedule/grain.h"
#include "solver/stages/moves.h"
#include "solver/stages/recurrence.h"
#include "solver/storage/arena.h"
#include "solver/storage/floors.h"
#include "solver/storage/matrix.h"

namespace awari {

// What a build works with.
struct Context {
  const Workers& workers;
  const Kernels& kernels;
  Communicator& communicator;
  Arena& arena;
  ScratchFile* scratch = nullptr;  // may be null if everything fits the memory
  Grain grain;
};

// All that decides the size of a table's buffers. It is the same on every rank.
struct TableShape {
  int stones = 0;
  std::size_t ranks = 1;
  Grain grain;
  std::bitset<kMaxStones + 1> on_scratch;  // the worths, by the mover's stones

  Split SplitOf(Plane plane, int mover) const { return {plane, mover, stones - mover}; }
  // The most of those strips that a rank has.
  std::size_t Most(Range strips) const { return Partition{0, ranks}.Most(strips); }
  std::uint64_t RowBytes(Split split) const { return Most(StoredStrips(split.opponent)) * kLanes; }
  std::uint64_t MatrixBytes(Split split) const {
    return Most(StoredStrips(split.opponent)) * PanelBytes(split.Rows());
  }
  // What TableState::Hold takes for all its rows.
  std::uint64_t HeldBytes(Split split) const {
    return on_scratch[split.mover] ? MatrixBytes(split) : 0;
  }
};

class TableState {
 public:
  // Takes the worths that stay in memory from the arena, and `floor_bytes` for floors.
  TableState(const Context& context, const Geometry& geometry, const TableShape& shape,
             std::vector<Plane> planes, std::uint64_t floor_bytes, Meter& meter);
  ~TableState();

  const Context& GetContext() const { return context_; }
  const Workers& GetWorkers() const { return context_.workers; }
  const Geometry& GetGeometry() const { return geometry_; }
  const TableShape& Shape() const { return shape_; }
  const Partition& Mine() const { return mine_; }
  const std::vector<Plane>& Planes() const { return planes_; }
  Meter& GetMeter() const { return meter_; }
  double ShareOf(Split split) const;

  Matrix& Worths(Split split) { return *At(split).worths; }
  std::optional<Floors>& FloorsOf(Split split) { return At(split).floors; }
  // Null once the memory for floors is used up.
  Cell* TakeFloorMemory(std::uint64_t bytes);

  // Panels from the arena, with unspecified contents.
  Panels TakePanels(std::size_t strips, std::size_t rows) const;

  // Some rows of a split's worths as panels that begin with the first of them: where they are, or a
  // copy in the arena. Changes to a copy are lost unless saved.
  enum class Contents { kLoad, kDiscard };
  Panels Hold(Split split, Range rows, Contents contents);
  void Save(Split split, Range rows, Panels held);

  // Whether reads from scratch should be announced. The main thread calls it.
  bool PrefetchingPays() const {
    return context_.scratch != nullptr && context_.scratch->PrefetchingPays();
  }

  struct alignas(kLanes) ThreadMemory {
    Buffer cells;
    StripRows rows;
  };
  ThreadMemory& MemoryOf(int thread) { return threads_[thread]; }

 private:
  struct Stored {
    std::optional<Matrix> worths;
    std::optional<Floors> floors;
  };

  std::size_t RowsATransfer(Range rows, const Matrix& matrix) const;
  Stored& At(Split split) { return splits_[static_cast<int>(split.plane)][split.mover]; }

  const Context& context_;
  const Geometry& geometry_;
  TableShape shape_;
  Partition mine_;
  std::vector<Plane> planes_;
  Meter& meter_;
  Arena::Scope scope_;
  std::span<Cell> floor_memory_;  // what is left of it
  std::array<std::array<Stored, kMaxStones + 1>, kAllPlanes.size()> splits_;
  std::vector<ThreadMemory> threads_;
};

// What one task reads or writes on scratch, unless a row is longer.
inline constexpr std::size_t kTransferBytes = 256 << 10;

}  // namespace awari
