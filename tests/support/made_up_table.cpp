#include "support/made_up_table.h"

#include <algorithm>
#include <fstream>
#include <iterator>

#include "db/file.h"
#include "indexer/index.h"
#include "support/write_table.h"

namespace awari {

Bounds MadeUpBounds(Rules rules, const Board& board) {
  const int stones = board.Stones();
  std::uint64_t hash = (board.mover.Bytes() + static_cast<int>(rules)) * 0x9E3779B97F4A7C15;
  hash = (hash ^ hash >> 29 ^ board.opponent.Bytes()) * 0xBF58476D1CE4E5B9;
  const int value = static_cast<int>((hash >> 40) % (2 * stones + 1)) - stones;
  if (rules != Rules::kOware) return Bounds::Exactly(value);
  return Bounds::Of(std::max(-stones, value - static_cast<int>(hash >> 32 & 3)),
                    std::min(stones, value + static_cast<int>(hash >> 34 & 3)), value);
}

MemoryTable MadeUpTable(TableId id) {
  MemoryTable table{id};
  Board board = BoardAt(id.stones, 0);
  do {
    const Bounds bounds = MadeUpBounds(id.rules, board);
    table[Plane::kValue].push_back(bounds.estimate);
    if (id.rules != Rules::kOware) continue;
    table[Plane::kLower].push_back(bounds.lower);
    table[Plane::kUpper].push_back(bounds.upper);
  } while (NextBoard(board));
  return table;
}

void WriteMadeUpTables(const std::filesystem::path& folder, Rules rules, int stones) {
  for (int each = 0; each <= stones; ++each) WriteTable(folder, MadeUpTable({rules, each}));
}

std::string ReadBytes(const std::filesystem::path& file) {
  std::ifstream in(file, std::ios::binary);
  return {std::istreambuf_iterator<char>(in), {}};
}

void WriteBytes(const std::filesystem::path& file, const std::string& bytes) {
  // Emptying it first would make some file systems write it out at every close.
  const File out(file, File::Mode::kUpdate);
  out.WriteAt(0, std::as_bytes(std::span(bytes)));
  std::filesystem::resize_file(file, bytes.size());
}

}  // namespace awari
