// The header of a table file. docs/format.md describes its bytes, and must change with them.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "db/file.h"
#include "db/histogram.h"
#include "db/packed/predictor.h"
#include "db/packed/rank_codes.h"
#include "db/table.h"

namespace awari {

// The ones that are written, and the latest of each form that are read.
inline constexpr std::uint32_t kFormatVersion = 2;
inline constexpr std::uint32_t kPackedFormatVersion = 3;

// The base-2 logarithm of the entries in a full block: values, or a packed table's ranks.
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

// What tells a source whose file is in format 1, and so has no fingerprint. Both are checksums.
struct Format1Marks {
  std::uint64_t histograms = 0;
  std::uint64_t digests = 0;  // or 0 if they are not known
};

// What turns the blocks of a packed plane into numbers.
struct PlaneModel {
  Predictor predictor;
  RankCodes codes;
};

struct PlaneSummary {
  Plane plane = Plane::kValue;
  Histogram histogram{};
  std::optional<Digest> digest;             // only in format 1
  std::vector<std::byte> dictionary;        // zstd's; only in format 2
  std::shared_ptr<const PlaneModel> model;  // only if packed
};

struct TableHeader {
  TableId id;
  std::uint32_t format = kFormatVersion;
  std::uint64_t bytes = 0;  // its own
  std::uint64_t file_bytes = 0;
  std::vector<PlaneSummary> planes;   // those of PlanesOf
  std::optional<Digest> fingerprint;  // from format 2 on, like the sources
  Sources sources;
  std::map<int, Format1Marks> source_marks;  // only if packed
  // Of the header as it was read, which has a hash of the values in every format. So two files
  // with the same one have the same values.
  std::uint64_t checksum = 0;

  const PlaneModel& ModelOf(Plane plane) const { return *planes[static_cast<int>(plane)].model; }
  Form GetForm() const { return format == kPackedFormatVersion ? Form::kPacked : Form::kPlain; }
};

// The plane's dictionary or model, as the header has it.
void AppendDecodingBytes(std::vector<std::byte>& bytes, const PlaneSummary& summary);
// In one of the formats that are written. Its length does not depend on the values.
std::vector<std::byte> EncodeHeader(const TableHeader& header);
// Throws Error(kDamagedTable), also if the file is another table than `expected` or is not as long
// as it says, and Error(kNewerFormat).
TableHeader ReadHeader(const ReadOnlyFile& file, TableId expected, Form form);

[[noreturn]] void ThrowDamaged(const std::filesystem::path& path, TableId id, Form form,
                               const std::string& cause);

}  // namespace awari
