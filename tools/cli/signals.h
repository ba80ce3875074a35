#pragma once

#include <atomic>

namespace awari {

// From now on Ctrl-C, SIGTERM and SIGHUP do not end the process. They set the flag that this
// returns, and end standard input, so that nobody is left waiting for a line.
const std::atomic<bool>* StopOnSignals();

}  // namespace awari
