#include "solver/storage/capture_sources.h"

#include <algorithm>

#include "solver/geometry/landings.h"

namespace awari {

TablesInFolder::TablesInFolder(const std::filesystem::path& folder, TableId id)
    : files_(id.stones) {
  for (int stones = std::max(0, id.stones - kMostCapture); stones <= id.stones - kLeastCapture;
       ++stones) {
    files_[stones] = std::make_unique<TableReader>(folder, TableId{id.rules, stones});
  }
}

CaptureSources::Reader TablesInFolder::Open(int stones, Plane plane, int mover_stones,
                                            BlockDecoder& decoder) const {
  return [reader = std::make_shared<SplitReader>(*files_[stones], plane, mover_stones, decoder)](
             std::uint64_t first, std::span<std::int8_t> values) { reader->Read(first, values); };
}

Sources TablesInFolder::Identify(Fingerprints& fingerprints) const {
  Sources sources;
  for (const auto& file : files_) {
    if (!file) continue;
    for (const auto& [stones, fingerprint] : sources)
      fingerprints.RequireBuiltFrom(*file, *files_[stones]);
    sources[file->Header().id.stones] = fingerprints.Of(*file);
  }
  return sources;
}

CaptureSources::Reader TablesInMemory::Open(int stones, Plane plane, int mover_stones,
                                            BlockDecoder& /*decoder*/) const {
  const std::int8_t* table = (*tables_[stones])[plane].data();
  return [=](std::uint64_t first, std::span<std::int8_t> values) {
    const std::uint64_t columns = HalfCount(stones - mover_stones);
    Half mover = HalfAt(mover_stones, first / columns);
    for (std::uint64_t column = first % columns; !values.empty(); column = 0, NextHalf(mover)) {
      const std::size_t count = std::min<std::uint64_t>(values.size(), columns - column);
      std::copy_n(table + LayoutsBefore(mover, kBoardPits, stones) + column, count, values.begin());
      values = values.subspan(count);
    }
  };
}

}  // namespace awari
