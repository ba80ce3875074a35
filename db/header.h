// The header of a table file. docs/format.md describes its bytes, and must change with them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "db/file.h"
#include "db/histogram.h"
#include "db/table.h"

namespace awari {

// The one that is written, and the latest that is read.
inline constexpr std::uint32_t kFormatVersion = 2;

// The base-2 logarithm of the values in a full block.
constexpr int BlockBitsOf(std::uint32_t format) { return format == 1 ? 13 : 10; }

// The start of a zstd frame that holds no compressed data. A header is one.
struct SkippableFrame {
  std::uint32_t magic = 0x184D2A50;
  std::uint32_t bytes = 0;  // that follow
};

using Digest = std::array<std::uint8_t, 32>;  // SHA-256
std::string ToHex(const Digest& digest);

// The fingerprints of the smaller tables that a table was built from, by stones. table_check.h
// defines fingerprints and digests.
using Sources = std::map<int, Digest>;

struct PlaneSummary {
  Plane plane = Plane::kValue;
  Histogram histogram{};
  std::optional<Digest> digest;       // only in format 1
  std::vector<std::byte> dictionary;  // zstd's; from format 2 on
};

struct TableHeader {
  TableId id;
  std::uint32_t format = kFormatVersion;
  std::uint64_t bytes = 0;  // its own
  std::uint64_t file_bytes = 0;
  std::vector<PlaneSummary> planes;   // those of PlanesOf
  std::optional<Digest> fingerprint;  // from format 2 on, like the sources
  Sources sources;
  // Of the header as it was read, which has a hash of the values in every format. So two files
  // with the same one have the same values.
  std::uint64_t checksum = 0;
};

// In the latest format. Its length does not depend on the values.
std::vector<std::byte> EncodeHeader(const TableHeader& header);
// Throws Error(kDamagedTable), also if the file is another table than `expected` or is not as long
// as it says, and Error(kNewerFormat).
TableHeader ReadHeader(const ReadOnlyFile& file, TableId expected);

[[noreturn]] void ThrowDamaged(const std::filesystem::path& path, TableId id,
                               const std::string& cause);

}  // namespace awari
