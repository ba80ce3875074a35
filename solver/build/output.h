#pragma once

#include "db/writer.h"
#include "solver/stages/solved_plane.h"

namespace awari {

// Adds a plane to the file. Every rank calls it, and compresses, hashes and writes its own parts.
void WritePlane(const SolvedPlane& plane, TableWriter& writer);

}  // namespace awari
