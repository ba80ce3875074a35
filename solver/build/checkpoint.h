// Any worths between the start and the answer are a valid state to go on from
// (stages/recurrence.h), even a mixture of several moments. So a checkpoint is one file of pieces
// of panels, overwritten in place a matrix at a time. A piece that is missing, torn or damaged
// fails its checksum and simply starts over. The layout does not depend on threads, memory or
// ranks.
//
// The answer depends on the smaller tables, so the checksums do too: a piece that was worked out
// from a table which has since been replaced fails them.
#pragma once

#include <filesystem>
#include <optional>

#include "db/file.h"
#include "db/header.h"
#include "solver/schedule/table_state.h"

namespace awari {

struct CheckpointPolicy {
  double interval_seconds = 60;  // a matrix is saved no more often, and a shorter table never
  double time_share = 0.08;      // of the table's time so far, at most
};

class Checkpoint {
 public:
  // The file is made when first needed, and left for the caller to remove. It is tied to `sources`.
  Checkpoint(std::filesystem::path path, TableId id, const Sources& sources,
             CheckpointPolicy policy);

  static constexpr std::size_t kPieceLines = kTransferBytes / kLanes;

  // The size of a full one.
  static std::uint64_t Bytes(TableId id);

  // Takes over the pieces of this rank that are whole.
  void Restore(TableState& table);
  // Saves as many matrices, in turn, as the policy allows by now.
  void SaveIfDue(TableState& table);

 private:
  void Save(TableState& table, Split split);

  std::filesystem::path path_;
  TableId id_;
  std::uint64_t seed_;
  CheckpointPolicy policy_;
  std::optional<File> file_;
  Stopwatch age_;
  double seconds_spent_ = 0;
  double round_began_ = 0;
  std::size_t next_matrix_ = 0;
};

}  // namespace awari
