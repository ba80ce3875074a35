#pragma once

#include <functional>

#include "db/reader.h"

namespace awari {

// Reads every byte of a table, in a few megabytes of memory, and holds each plane against the
// digest and the histogram in its header. Throws as the reader does.
// `now_and_then` is called throughout, and may throw to give up.
void CheckTable(const TableReader& table, const std::function<void()>& now_and_then = {});

}  // namespace awari
