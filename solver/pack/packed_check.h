// What must hold before a packed file gets its name, and before a plain one is removed. Each throws
// Error(kDamagedTable or kMissingTable) if it does not.
#pragma once

#include <filesystem>
#include <vector>

#include "db/table_check.h"
#include "solver/runtime/workers.h"

namespace awari {

// Reads every block of the file, and probes a sample of all boards in it and in the folder's plain
// table. Outside a job of the workers.
void CheckAgainstPlain(const std::filesystem::path& folder, const TableFile& packed,
                       const Workers& workers);

// The files that a probe of the packed table can reach. The folder must have them all, with the
// values that it was packed with.
std::vector<TableFile> ReliedOn(const std::filesystem::path& folder, const TableReader& packed,
                                Fingerprints& fingerprints);

// For a board whose value does not follow from its moves.
Error DisagreementError(const std::filesystem::path& plain, const Board& board);

}  // namespace awari
