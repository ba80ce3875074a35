#pragma once

#include "solver/stages/table_work.h"
#include "solver/storage/capture_sources.h"

namespace awari {

// Fills the exits of one plane, which start as kNoMove: for each board the best capture or, where
// the game cannot go on in this table, its end. Reads each smaller table once.
void FindExits(const TableWork& work, Plane plane, const CaptureSources& smaller);

}  // namespace awari
