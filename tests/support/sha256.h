#pragma once

#include <cstdint>
#include <span>
#include <string>

namespace awari {

// In lower-case hexadecimal, as tests/reference/digests.csv has it.
std::string Sha256Of(std::span<const std::int8_t> bytes);

}  // namespace awari
