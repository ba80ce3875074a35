// The build command, as `awari` and `awari-mpi` share it.
#pragma once

#include "cli/command.h"
#include "solver/build/build.h"

namespace awari {

Command DescribeBuild(ExitStatus (*run)(const Arguments&));

// `communicator` is null for one process. Of several ranks, only the leader prints.
ExitStatus RunBuild(const Arguments& arguments, Communicator* communicator);

}  // namespace awari
