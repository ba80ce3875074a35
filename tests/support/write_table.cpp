#include "support/write_table.h"

#include <algorithm>

#include "db/sha256.h"
#include "db/writer.h"
#include "indexer/index.h"
#include "support/format_one.h"

namespace awari {
namespace {

void WriteFormatOne(const std::filesystem::path& folder, const MemoryTable& table) {
  FormatOneFile file(folder, table.id);
  const SplitGrid blocks(table.id, FormatOneFile::kBlockValues);
  for (std::uint64_t block = 0; block < blocks.Count(); ++block) {
    file.AddBlock(ValuesOf(table, blocks.At(block)));
  }
  std::vector<PlaneSummary> planes;
  for (const Plane plane : PlanesOf(table.id.rules)) {
    planes.push_back({.plane = plane, .digest = Sha256(table[plane])});
    AddToHistogram(table[plane], planes.back().histogram);
  }
  file.Finish(planes);
}

}  // namespace

std::vector<std::int8_t> ValuesOf(const MemoryTable& table, const Stretch& stretch) {
  const std::uint64_t columns = HalfCount(table.id.stones - stretch.split);
  std::vector<std::int8_t> values;
  Half mover = HalfAt(stretch.split, stretch.first / columns);
  for (std::uint64_t column = stretch.first % columns; values.size() < stretch.count; column = 0) {
    const auto* row = &table[stretch.plane][LayoutsBefore(mover, kBoardPits, table.id.stones)];
    values.insert(values.end(), row + column,
                  row + std::min(columns, column + stretch.count - values.size()));
    NextHalf(mover);
  }
  return values;
}

void WriteTable(const std::filesystem::path& folder, const MemoryTable& table, std::uint32_t format,
                const Sources& sources) {
  if (format == 1) return WriteFormatOne(folder, table);
  TableWriter writer(folder, table.id, sources);
  EncodedPart encoded;
  for (std::uint64_t number = 0; number < writer.Parts().Count(); ++number) {
    const Stretch part = writer.Parts().At(number);
    writer.NewEncoder(part.plane).Encode(number, ValuesOf(table, part), encoded);
    writer.Write(encoded, writer.Place(encoded.summary));
  }
  writer.Commit();
}

}  // namespace awari
