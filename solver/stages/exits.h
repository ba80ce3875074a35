#pragma once

#include "solver/smaller_tables.h"
#include "solver/stages/table_work.h"

namespace awari {

// Fills the exits of one plane, which start as kNoMove: for each board the best capture or, where
// the game cannot go on in this table, its end. Reads each smaller table once.
void FindExits(const TableWork& work, Plane plane, const SmallerTables& smaller);

}  // namespace awari
