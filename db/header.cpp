#include "db/header.h"

#include "awari/error.h"
#include "db/checksum.h"
#include "db/records.h"
#include "game/rule_names.h"
#include "indexer/index.h"

namespace awari {
namespace {

constexpr std::array<char, 8> kSignature = {'A', 'W', 'A', 'R', 'I', 'T', 'B', 'L'};
constexpr std::uint32_t kMaxHeaderBytes = 1 << 20;

// Every version will begin so and end its header with a checksum of the rest. That is what tells a
// newer file from one with a damaged version number.
struct Prelude {
  SkippableFrame frame;
  std::array<char, 8> signature = kSignature;
  std::uint32_t version = kFormatVersion;
};

struct HeaderRecord {
  Prelude prelude;
  std::uint8_t rules = 0;
  std::uint8_t stones = 0;
  std::uint8_t planes = 0;
  std::uint8_t block_bits = BlockBitsOf(kFormatVersion);
  std::uint64_t boards = 0;
  std::uint64_t file_bytes = 0;
};

struct PlaneRecord {
  std::uint64_t plane = 0;
  std::uint64_t splits = 0;  // bit k: the split whose mover has k stones is stored
  Digest digest{};
  Histogram histogram{};
};

static_assert(sizeof(HeaderRecord) == 40 && sizeof(PlaneRecord) == 824);

constexpr std::size_t HeaderBytes(std::size_t planes) {
  return sizeof(HeaderRecord) + planes * sizeof(PlaneRecord) + sizeof(std::uint64_t);
}

constexpr std::uint64_t AllSplits(int stones) { return (std::uint64_t{2} << stones) - 1; }

[[noreturn]] void ThrowNewer(const ReadOnlyFile& file, const std::string& what) {
  throw Error(ErrorCode::kNewerFormat, file.Path().string() + ": written by a later release (" +
                                           what + "). Upgrade awari to read it.");
}

// The header's bytes, with its checksum and version checked.
std::vector<std::byte> ReadHeaderFrame(const ReadOnlyFile& file, TableId id) {
  std::vector<std::byte> bytes(sizeof(Prelude));
  if (!file.ReadAt(0, bytes)) ThrowDamaged(file.Path(), id, "cut short inside its header");
  const auto prelude = RecordAt<Prelude>(bytes, 0);
  if (prelude.frame.magic != SkippableFrame().magic || prelude.signature != kSignature ||
      prelude.frame.bytes < sizeof(Prelude) || prelude.frame.bytes > kMaxHeaderBytes) {
    ThrowDamaged(file.Path(), id, "it does not begin like a table");
  }
  bytes.resize(sizeof(SkippableFrame) + prelude.frame.bytes);
  if (!file.ReadAt(0, bytes)) ThrowDamaged(file.Path(), id, "cut short inside its header");
  const std::size_t covered = bytes.size() - sizeof(std::uint64_t);
  if (Checksum(std::span(bytes).first(covered)) != RecordAt<std::uint64_t>(bytes, covered)) {
    ThrowDamaged(file.Path(), id, "its header fails its checksum");
  }
  if (prelude.version > kFormatVersion) {
    ThrowNewer(file, "format version " + std::to_string(prelude.version));
  }
  if (prelude.version == 0 || bytes.size() < HeaderBytes(1) ||
      bytes.size() != HeaderBytes(RecordAt<HeaderRecord>(bytes, 0).planes)) {
    ThrowDamaged(file.Path(), id, "its header is malformed");
  }
  return bytes;
}

}  // namespace

std::string ToHex(const Digest& digest) {
  std::string hex;
  for (const std::uint8_t byte : digest) {
    for (const int digit : {byte / 16, byte % 16}) hex += "0123456789abcdef"[digit];
  }
  return hex;
}

std::uint64_t TableHeader::Bytes() const { return HeaderBytes(planes.size()); }

std::vector<std::byte> EncodeHeader(const TableHeader& header) {
  HeaderRecord record{.rules = static_cast<std::uint8_t>(header.id.rules),
                      .stones = static_cast<std::uint8_t>(header.id.stones),
                      .planes = static_cast<std::uint8_t>(header.planes.size()),
                      .boards = BoardCount(header.id.stones),
                      .file_bytes = header.file_bytes};
  record.prelude.frame.bytes = HeaderBytes(header.planes.size()) - sizeof(SkippableFrame);
  std::vector<std::byte> bytes;
  AppendRecord(bytes, record);
  for (const PlaneSummary& summary : header.planes) {
    AppendRecord(bytes,
                 PlaneRecord{static_cast<std::uint64_t>(summary.plane), AllSplits(header.id.stones),
                             summary.digest, summary.histogram});
  }
  AppendRecord(bytes, Checksum(bytes));
  return bytes;
}

TableHeader ReadHeader(const ReadOnlyFile& file, TableId expected) {
  const auto damaged = [&](const std::string& cause) {
    ThrowDamaged(file.Path(), expected, cause);
  };
  const std::vector<std::byte> bytes = ReadHeaderFrame(file, expected);
  const auto record = RecordAt<HeaderRecord>(bytes, 0);
  if (record.rules >= kAllRules.size()) ThrowNewer(file, "rules that this one does not know");
  if (record.block_bits != HeaderRecord().block_bits) ThrowNewer(file, "another block size");
  TableHeader header{{static_cast<Rules>(record.rules), record.stones}, record.file_bytes};
  if (header.id != expected) {
    damaged("its name is wrong, for it holds the " + std::string(RulesName(header.id.rules)) +
            " table of " + std::to_string(header.id.stones) + " stones");
  }
  for (std::size_t place = 0; place < record.planes; ++place) {
    const auto stored = RecordAt<PlaneRecord>(bytes, sizeof record + place * sizeof(PlaneRecord));
    if (stored.plane >= kAllPlanes.size()) ThrowNewer(file, "a plane that this one does not know");
    if (stored.splits != AllSplits(record.stones)) ThrowNewer(file, "it stores only some splits");
    const auto plane = static_cast<Plane>(stored.plane);
    if (stored.plane != place) damaged("its planes are out of order");
    header.planes.push_back({plane, stored.digest, stored.histogram});
  }
  if (record.planes != PlanesOf(header.id.rules).size()) damaged("its count of planes is wrong");
  if (record.boards != BoardCount(record.stones)) damaged("its count of boards is wrong");
  if (const std::uint64_t size = file.Size(); size != header.file_bytes) {
    damaged((size < header.file_bytes ? "cut short at " : "grown to ") + std::to_string(size) +
            " of " + std::to_string(header.file_bytes) + " bytes");
  }
  return header;
}

void ThrowDamaged(const std::filesystem::path& path, TableId id, const std::string& cause) {
  throw Error(ErrorCode::kDamagedTable,
              path.string() + ": damaged: " + cause + ". Copy it again, or rebuild it with " +
                  "`awari build --repair --rules " + std::string(RulesName(id.rules)) +
                  " --stones " + std::to_string(id.stones) + "` on this folder.");
}

}  // namespace awari
