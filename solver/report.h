// What a build tells its caller.
#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string_view>

#include "db/table.h"
#include "solver/runtime/stopwatch.h"

namespace awari {

enum class Stage : std::uint8_t {
  kPlans,
  kExits,
  kSweeps,
  kWorklist,
  kCheckpoints,
  kReordering,
  kCompression,  // with the hashing and most of the writing
  kWriting,      // waiting for the disk at the end
};

inline constexpr std::array<std::string_view, 8> kStageNames = {
    "plans", "exits", "sweeps", "worklist", "checkpoints", "reordering", "compression", "writing"};

constexpr std::string_view StageName(Stage stage) { return kStageNames[static_cast<int>(stage)]; }

// With several ranks, the counts of bytes are those of the rank that reports.
struct TableReport {
  TableId id;
  std::uint64_t file_bytes = 0;
  std::array<double, kStageNames.size()> stage_seconds{};
  int sweeps = 0;
  std::uint64_t worklist_changes = 0;
  std::uint64_t swept_bytes = 0;  // read and written by the sweeps, as if nothing stayed in cache
  std::uint64_t floor_bytes = 0;
  std::uint64_t scratch_bytes = 0;
  std::uint64_t sent_bytes = 0;
  std::uint64_t restored_bytes = 0;  // taken over from a checkpoint

  double Seconds() const {
    double total = 0;
    for (const double seconds : stage_seconds) total += seconds;
    return total;
  }
};

// Times the stages of one table, and passes on how far it has got.
class Meter {
 public:
  // Gets the stage, and the work done on the table so far in units of one plane: an estimate,
  // since nobody knows beforehand how many sweeps it will take.
  using Listener = std::function<void(Stage, double)>;

  explicit Meter(TableId id, Listener listener = {})
      : report_{id}, listener_(std::move(listener)) {}

  // Ends the stage before.
  void Begin(Stage stage) {
    report_.stage_seconds[static_cast<int>(stage_)] += watch_.Seconds();
    watch_ = {};
    stage_ = stage;
    Advance(0);
  }

  // Counts that share of the present stage's pass over one plane.
  void Advance(double share) {
    constexpr std::array<double, kStageNames.size()> kTypicalCost = {0, 0.25, 0.06, 0,
                                                                     0, 0.04, 0.18};
    done_ += share * kTypicalCost[static_cast<int>(stage_)];
    if (listener_) listener_(stage_, done_);
  }

  TableReport& Report() { return report_; }

 private:
  TableReport report_;
  Listener listener_;
  Stage stage_ = Stage::kPlans;
  Stopwatch watch_;
  double done_ = 0;
};

}  // namespace awari
