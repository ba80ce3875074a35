#pragma once

#include "cli/command.h"

namespace awari {

// The command that records the tasks of a real build, and replays them on more cores than it had.
Command DescribeManyCores();

}  // namespace awari
