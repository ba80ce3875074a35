#pragma once

#include <filesystem>
#include <functional>
#include <map>

#include "db/table_check.h"
#include "pack/pack.h"
#include "solver/schedule/table_state.h"

namespace awari {

// Packs the tables of one rule set, in two passes over each plane: one draws the samples for its
// predictor, and the other encodes. A file's bytes depend on the tables alone.
class TablePacker {
 public:
  // Gets the stage, and each share of one plane's pass through it that is done.
  using Listener = std::function<void(PackStage, double)>;

  // All outlive it. The caller holds the folder's lock.
  TablePacker(const PackOptions& options, const Context& context, Fingerprints& fingerprints)
      : options_(options),
        context_(context),
        fingerprints_(fingerprints),
        geometry_(options.rules, context.grain.tile_lines, HalfOrder::Kind::kLexicographic) {}

  // The file gets its name once it has passed its checks. Outside a job of the workers.
  void Pack(const TableReader& plain, const Listener& listener);

 private:
  Format1Marks MarksOfSource(int stones);

  const PackOptions& options_;
  const Context& context_;
  Fingerprints& fingerprints_;
  Geometry geometry_;
  std::map<int, Format1Marks> marks_;
};

}  // namespace awari
