#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "awari/board.h"

namespace awari {

using CsvRow = std::vector<std::string>;

// The rows below the title line. Throws if there are none, so that no loop over them passes idly.
std::vector<CsvRow> ReadCsv(const std::filesystem::path& file);

// The same for a file of tests/reference.
std::vector<CsvRow> ReadReference(const std::string& name);

// Twelve numbers with blanks between them.
Board BoardOf(const std::string& pits);

}  // namespace awari
