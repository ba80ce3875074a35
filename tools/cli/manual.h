#pragma once

#include <span>
#include <string>
#include <string_view>

#include "cli/command.h"

namespace awari {

// The program's manual page in roff, made from the same text as its --help.
std::string ManualPage(std::string_view program, std::span<const Command> commands);

}  // namespace awari
