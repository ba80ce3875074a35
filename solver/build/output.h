#pragma once

#include <optional>
#include <vector>

#include "db/writer.h"
#include "solver/schedule/solved_split.h"

namespace awari {

// Adds the splits of a table to its file, in order. Every rank calls it, and compresses, hashes and
// writes its own parts.
//
// It goes through a split in batches of parts, of which each rank takes a run. A part's offset
// follows from the sizes of those before it, so it is written during the next batch.
class TableOutput {
 public:
  TableOutput(TableWriter& writer, const Context& context, bool on_a_local_disk);

  void Add(SolvedSplit& split);

 private:
  struct ThreadMemory {
    std::optional<PartEncoder> encoder;
    Plane plane = Plane::kValue;
    std::vector<std::int8_t> values;
  };

  void WriteAndEncode(const SolvedSplit& split, Range parts);
  void Encode(const SolvedSplit& split, std::uint64_t number, int thread, EncodedPart& encoded);
  void Place(std::size_t count);

  TableWriter& writer_;
  const Context& context_;
  bool makes_pages_;
  std::vector<ThreadMemory> threads_;
  std::vector<EncodedPart> encoded_;
  std::vector<EncodedPart> placed_;  // the batch before, which goes to these offsets:
  std::vector<std::uint64_t> offsets_;
  RankBuffers summaries_;
  // Offsets in the file, before which every rank's parts are placed, and written.
  std::uint64_t placed_before_ = 0;
  std::uint64_t written_before_ = 0;
};

}  // namespace awari
