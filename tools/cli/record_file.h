#pragma once

#include <string>
#include <vector>

#include "game/record.h"

namespace awari {

// The games of a file, or of standard input for "-". Throws Error, naming the file.
std::vector<Record> ReadRecordFile(const std::string& path);

// Writes aside and renames, so that a failure leaves an earlier save whole. Throws Error(kSystem).
void WriteRecordFile(const std::string& path, const Game& game, std::span<const Tag> tags);

}  // namespace awari
