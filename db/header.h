// The header of a table file. docs/format.md describes its bytes, and must change with them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "awari/board.h"
#include "db/file.h"
#include "db/table.h"

namespace awari {

// The one that is written, and the latest that is read.
inline constexpr std::uint32_t kFormatVersion = 1;

// The base-2 logarithm of the values in a full block.
constexpr int BlockBitsOf(std::uint32_t /*format*/) { return 13; }

// The start of a zstd frame that holds no compressed data. A header is one.
struct SkippableFrame {
  std::uint32_t magic = 0x184D2A50;
  std::uint32_t bytes = 0;  // that follow
};

using Digest = std::array<std::uint8_t, 32>;  // SHA-256
std::string ToHex(const Digest& digest);

// Boards by value; the count for value v is at v + kMaxStones.
using Histogram = std::array<std::uint64_t, 2 * kMaxStones + 1>;

struct PlaneSummary {
  Plane plane = Plane::kValue;
  Digest digest{};  // of the plane in the order of BoardIndex
  Histogram histogram{};
};

struct TableHeader {
  TableId id;
  std::uint64_t file_bytes = 0;
  std::vector<PlaneSummary> planes;  // those of PlanesOf

  // Its own length in the file.
  std::uint64_t Bytes() const;
};

std::vector<std::byte> EncodeHeader(const TableHeader& header);
// Throws Error(kDamagedTable), also if the file is another table than `expected` or is not as long
// as it says, and Error(kNewerFormat).
TableHeader ReadHeader(const ReadOnlyFile& file, TableId expected);

[[noreturn]] void ThrowDamaged(const std::filesystem::path& path, TableId id,
                               const std::string& cause);

}  // namespace awari
