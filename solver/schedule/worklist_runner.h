#pragma once

#include "solver/schedule/table_state.h"
#include "solver/stages/change_log.h"

namespace awari {

// Runs stages/worklist.h on the workers, from the changes of a sweep until there are no more. False
// if they outgrow the log, and sweeping has to go on. Every rank calls it.
bool FinishByWorklist(TableState& table, ChangeLog& log);

// The most changes that a step takes up for each thread.
inline constexpr std::size_t kStepChangesAThread = 2048;

}  // namespace awari
