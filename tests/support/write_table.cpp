#include "support/write_table.h"

#include "db/digest.h"
#include "db/writer.h"
#include "indexer/index.h"

namespace awari {

void WriteTable(const std::filesystem::path& folder, const MemoryTable& table) {
  const int stones = table.id.stones;
  TableWriter writer(folder, table.id);
  BlockEncoder encoder;
  EncodedBlocks blocks;
  for (const Plane plane : PlanesOf(table.id.rules)) {
    for (int split = 0; split <= stones; ++split) {
      std::vector<std::int8_t> values;
      Half mover = HalfAt(split, 0);
      do {
        const auto* row = &table[plane][LayoutsBefore(mover, kBoardPits, stones)];
        values.insert(values.end(), row, row + HalfCount(stones - split));
      } while (NextHalf(mover));
      encoder.Encode(values, blocks);
      writer.Append(plane, blocks);
    }
    writer.SetDigest(plane, DigestOf(table[plane]));
  }
  writer.Commit();
}

}  // namespace awari
