#include <cstddef>
#include <cstdint>

#include "parser_invariants.h"

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  awari::CheckRecordReader({reinterpret_cast<const char*>(data), size});
  return 0;
}
