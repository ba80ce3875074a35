// Tables for testing storage and lookups, with no solver. Their numbers depend on everything that
// tells one place from another, so a read from the wrong place shows.
#pragma once

#include <filesystem>
#include <string>

#include "awari/board.h"
#include "awari/bounds.h"
#include "db/table.h"

namespace awari {

MemoryTable MadeUpTable(TableId id);
Bounds MadeUpBounds(Rules rules, const Board& board);

// The tables of 0 to `stones` stones.
void WriteMadeUpTables(const std::filesystem::path& folder, Rules rules, int stones);

std::string ReadBytes(const std::filesystem::path& file);
// In place, so that whoever has the file open sees the change.
void WriteBytes(const std::filesystem::path& file, const std::string& bytes);

}  // namespace awari
