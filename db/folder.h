// A folder of tables is nothing but its table files, named like `awari-24.awt`.
#pragma once

#include <filesystem>
#include <vector>

#include "awari/error.h"
#include "db/table.h"

namespace awari {

std::filesystem::path TablePath(const std::filesystem::path& folder, TableId id);

// Whether anything has the table's name, whole or not. Throws Error(kSystem) if that is unknown.
// An empty path is no folder at all, and has no tables.
bool HasTable(const std::filesystem::path& folder, TableId id);

// Names the file and the command that builds it.
Error MissingTableError(const std::filesystem::path& folder, TableId id);

// The folder as a path that a later change of directory does not affect. Throws Error(kBadInput)
// if it is not one.
std::filesystem::path ExistingFolder(const std::filesystem::path& folder);

// The tables of one rule set that the folder has, smallest first.
std::vector<TableId> ListTables(const std::filesystem::path& folder, Rules rules);

}  // namespace awari
