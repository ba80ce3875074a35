#pragma once

#include "db/writer.h"
#include "solver/stages/solved_plane.h"

namespace awari {

// Compresses a plane and appends it, with its digest, to the file. Every rank calls it and does a
// share of the compressing; only the one that leads has a writer.
void WritePlane(const SolvedPlane& plane, TableWriter* writer);

}  // namespace awari
