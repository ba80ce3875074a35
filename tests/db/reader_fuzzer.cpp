// Any bytes under a table's name must give its values or an Error, and nothing worse. Each input is
// read twice: as it is, and with its checksums made right.
//
//     cmake --preset fuzz && ninja -C build/fuzz reader_fuzzer && mkdir -p build/fuzz/found
//     build/fuzz/reader_fuzzer -max_len=65536 -max_total_time=60 build/fuzz/found tests/db/format-?
#include <algorithm>
#include <cstdlib>
#include <string>

#include "awari/error.h"
#include "db/folder.h"
#include "db/table_check.h"
#include "db/table_stream.h"
#include "probe/lookup/tablebase.h"
#include "reseal.h"
#include "support/made_up_table.h"
#include "support/temp_folder.h"

namespace awari {
namespace {

void ReadPlain(const TableReader& table) {
  const int stones = table.Header().id.stones;
  const MemoryTable loaded = LoadTable(table);
  if (loaded[Plane::kValue].size() != BoardCount(stones) ||
      !AllWithinStones(loaded[Plane::kValue], stones)) {
    std::abort();
  }
}

// The smaller tables are missing, which leaves all the reading of this one to be done.
void ProbePacked(const TableFile& file) {
  constexpr std::uint64_t kBoards = 50;
  const int stones = file.id.stones;
  const Tablebase tables({.rules = file.id.rules, .cache_bytes = 1 << 16, .stand_in = file});
  for (std::uint64_t step = 0; step < kBoards; ++step) {
    const Board board = BoardAt(stones, BoardCount(stones) * step / kBoards);
    const Bounds bounds = tables.Probe(board).value();
    if (std::max(std::abs(bounds.lower), std::abs(bounds.upper)) > stones) std::abort();
    tables.ProbeCached(board);
  }
}

void ReadAnyBytes(const std::filesystem::path& folder, std::string& bytes) {
  TableId id;
  if (bytes.size() > kStonesAt) {
    id = {kAllRules[static_cast<std::uint8_t>(bytes[kRulesAt]) % kAllRules.size()],
          static_cast<std::uint8_t>(bytes[kStonesAt]) % (kMaxStones + 1)};
  }
  const Form form = Resealer(bytes).Packed() ? Form::kPacked : Form::kPlain;
  const TableFile file = FileIn(folder, id, form);
  WriteBytes(file.path, bytes);
  try {
    const TableReader table(file);
    if (form == Form::kPlain) ReadPlain(table);
    if (form == Form::kPacked) ProbePacked(file);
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
