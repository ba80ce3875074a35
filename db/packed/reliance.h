// A packed table holds no value without the smaller tables that it was packed with. These tell
// whether a file is one of those, from the two headers alone.
#pragma once

#include <filesystem>

#include "awari/error.h"
#include "db/header.h"

namespace awari {

// Its digests count only if the header has them.
Format1Marks MarksOf(const TableHeader& header);

bool WasPackedWith(const TableHeader& packed, const TableHeader& smaller);

// Of two files for which that does not hold.
Error OtherValuesError(const std::filesystem::path& packed, const std::filesystem::path& smaller);

}  // namespace awari
