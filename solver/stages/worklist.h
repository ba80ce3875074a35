#pragma once

#include "solver/stages/change_log.h"
#include "solver/stages/table_work.h"

namespace awari {

// Finishes a table after a sweep that changed little: the boards that lead to a changed one are
// evaluated again, and so on until nothing changes. False if the changes outgrow the log, and
// sweeping has to go on. Every rank calls it.
bool FinishByWorklist(const TableWork& work, ChangeLog& log);

}  // namespace awari
