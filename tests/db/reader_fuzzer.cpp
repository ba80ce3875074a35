// Any bytes under a table's name must give its values or an Error, and nothing worse. Each input is
// read twice: as it is, and with its checksums made right.
//
//     cmake --preset fuzz && ninja -C build/fuzz reader_fuzzer && mkdir -p build/fuzz/found
//     build/fuzz/reader_fuzzer -max_len=8192 -max_total_time=60 build/fuzz/found tests/db/format-?
#include <algorithm>
#include <cstdlib>
#include <string>

#include "awari/error.h"
#include "db/folder.h"
#include "db/table_check.h"
#include "db/table_stream.h"
#include "reseal.h"
#include "support/made_up_table.h"
#include "support/temp_folder.h"

namespace awari {
namespace {

void ReadAnyBytes(const std::filesystem::path& folder, const std::string& bytes) {
  TableId id;
  if (bytes.size() > kStonesAt) {
    id = {kAllRules[static_cast<std::uint8_t>(bytes[kRulesAt]) % kAllRules.size()],
          static_cast<std::uint8_t>(bytes[kStonesAt]) % (kMaxStones + 1)};
  }
  WriteBytes(TablePath(folder, id), bytes);
  try {
    const TableReader table(folder, id);
    const MemoryTable loaded = LoadTable(table);
    const auto within = [&](int value) { return std::abs(value) <= id.stones; };
    if (loaded[Plane::kValue].size() != BoardCount(id.stones) ||
        !std::ranges::all_of(loaded[Plane::kValue], within)) {
      std::abort();
    }
    CheckTable(table);
  } catch (const Error& error) {
    if (error.Code() != ErrorCode::kDamagedTable && error.Code() != ErrorCode::kNewerFormat) throw;
  }
}

}  // namespace
}  // namespace awari

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  static const awari::TempFolder folder;
  std::string bytes(data, data + size);
  awari::ReadAnyBytes(folder.Path(), bytes);
  awari::Resealer(bytes).All();
  awari::ReadAnyBytes(folder.Path(), bytes);
  return 0;
}
