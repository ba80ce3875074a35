#include "db/format.h"

#define XXH_INLINE_ALL
#include <xxhash.h>

#include <algorithm>
#include <bit>
#include <cstring>

#include "awari/error.h"
#include "game/rule_names.h"

namespace awari {
namespace {

static_assert(std::endian::native == std::endian::little, "records are copied to and from disk");

// The header and the index are skippable frames, so `zstd -d` unpacks a table file.
constexpr std::uint32_t kSkippableFrame = 0x184D2A50;
constexpr std::array<char, 8> kSignature = {'A', 'W', 'A', 'R', 'I', 'T', 'B', 'L'};
constexpr std::uint32_t kMaxHeaderBytes = 1 << 20;

struct FrameStart {
  std::uint32_t magic = kSkippableFrame;
  std::uint32_t bytes = 0;  // that follow
};

// Every version will begin so and end its header with a checksum of the rest. That is what tells a
// newer file from one with a damaged version number.
struct Prelude {
  FrameStart frame;
  std::array<char, 8> signature = kSignature;
  std::uint32_t version = kFormatVersion;
};

struct HeaderRecord {
  Prelude prelude;
  std::uint8_t rules = 0;
  std::uint8_t stones = 0;
  std::uint8_t planes = 0;
  std::uint8_t block_bits = std::countr_zero(kBlockValues);
  std::uint64_t boards = 0;
  std::uint64_t file_bytes = 0;
};

struct PlaneRecord {
  std::uint64_t plane = 0;
  std::uint64_t splits = 0;  // bit k: the split whose mover has k stones is stored
  Digest digest{};
  Histogram histogram{};
};

struct PageRecord {
  std::uint64_t first_offset;
  std::array<std::uint32_t, kPageBlocks> checksums;
  std::array<std::uint16_t, kPageBlocks> bytes;
  std::uint64_t checksum;
};

static_assert(sizeof(HeaderRecord) == 40 && sizeof(PlaneRecord) == 824 &&
              sizeof(PageRecord) == 400);

constexpr std::size_t HeaderBytes(std::size_t planes) {
  return sizeof(HeaderRecord) + planes * sizeof(PlaneRecord) + sizeof(std::uint64_t);
}

constexpr std::uint64_t AllSplits(int stones) { return (std::uint64_t{2} << stones) - 1; }

template <class Record>
void AppendRecord(std::vector<std::byte>& bytes, const Record& record) {
  bytes.resize(bytes.size() + sizeof record);
  std::memcpy(bytes.data() + bytes.size() - sizeof record, &record, sizeof record);
}

template <class Record>
Record RecordAt(std::span<const std::byte> bytes, std::size_t offset) {
  Record record;
  std::memcpy(&record, bytes.data() + offset, sizeof record);
  return record;
}

std::uint64_t PageChecksum(const PageRecord& record, std::uint64_t seed) {
  return Checksum(std::as_bytes(std::span(&record, 1)).first(offsetof(PageRecord, checksum)), seed);
}

FrameStart IndexFrame(const TableHeader& header) {
  return {.bytes = static_cast<std::uint32_t>(TableLayout(header).Pages() * sizeof(PageRecord))};
}

[[noreturn]] void ThrowNewer(const File& file, const std::string& what) {
  throw Error(ErrorCode::kNewerFormat, file.Path().string() + ": written by a later release (" +
                                           what + "). Upgrade awari to read it.");
}

// The header's bytes, with its checksum and version checked.
std::vector<std::byte> ReadHeaderFrame(const File& file, TableId id) {
  std::vector<std::byte> bytes(sizeof(Prelude));
  if (!file.ReadAt(0, bytes)) ThrowDamaged(file.Path(), id, "cut short inside its header");
  const auto prelude = RecordAt<Prelude>(bytes, 0);
  if (prelude.frame.magic != kSkippableFrame || prelude.signature != kSignature ||
      prelude.frame.bytes < sizeof(Prelude) || prelude.frame.bytes > kMaxHeaderBytes) {
    ThrowDamaged(file.Path(), id, "it does not begin like a table");
  }
  bytes.resize(sizeof(FrameStart) + prelude.frame.bytes);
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

TableLayout::TableLayout(const TableHeader& header)
    : id_(header.id), plane_count_(header.planes.size()), first_block_{0} {
  for (int split = 0; split <= id_.stones; ++split) {
    first_block_.push_back(first_block_.back() +
                           (SplitSize(id_.stones, split) + kBlockValues - 1) / kBlockValues);
  }
}

std::uint64_t TableLayout::PageOffset(std::uint64_t page) const {
  return HeaderBytes(plane_count_) + sizeof(FrameStart) + page * sizeof(PageRecord);
}

std::size_t TableLayout::ValuesIn(std::uint64_t block) const {
  block %= first_block_.back();
  const auto split = std::upper_bound(first_block_.begin(), first_block_.end(), block) - 1;
  const std::uint64_t size = SplitSize(id_.stones, static_cast<int>(split - first_block_.begin()));
  return std::min<std::uint64_t>(kBlockValues, size - (block - *split) * kBlockValues);
}

// Ties a page, and through it each block, to its place in this very table.
std::uint64_t TableLayout::PageSeed(std::uint64_t page) const {
  const std::uint64_t plane_set = (1U << plane_count_) - 1;
  return page | plane_set << 40 | static_cast<std::uint64_t>(id_.stones) << 48 |
         static_cast<std::uint64_t>(id_.rules) << 56;
}

void TableLayout::WritePage(const File& file, std::uint64_t page, const IndexPage& contents) const {
  PageRecord record{.first_offset = contents.first_offset};
  for (std::size_t slot = 0; slot < kPageBlocks; ++slot) {
    record.checksums[slot] = contents.entries[slot].checksum;
    record.bytes[slot] = contents.entries[slot].bytes;
  }
  record.checksum = PageChecksum(record, PageSeed(page));
  file.WriteAt(PageOffset(page), std::as_bytes(std::span(&record, 1)));
}

IndexPage TableLayout::ReadPage(const File& file, std::uint64_t page) const {
  PageRecord record;
  if (!file.ReadAt(PageOffset(page), std::as_writable_bytes(std::span(&record, 1)))) {
    ThrowDamaged(file.Path(), id_, "cut short inside its index");
  }
  if (record.checksum != PageChecksum(record, PageSeed(page))) {
    ThrowDamaged(file.Path(), id_, "index page " + std::to_string(page) + " fails its checksum");
  }
  IndexPage contents{.first_offset = record.first_offset};
  for (std::size_t slot = 0; slot < kPageBlocks; ++slot) {
    contents.entries[slot] = {record.checksums[slot], record.bytes[slot]};
  }
  return contents;
}

std::uint64_t Checksum(std::span<const std::byte> bytes, std::uint64_t seed) {
  return XXH3_64bits_withSeed(bytes.data(), bytes.size(), seed);
}

void WriteHeader(const File& file, const TableHeader& header) {
  HeaderRecord record{.rules = static_cast<std::uint8_t>(header.id.rules),
                      .stones = static_cast<std::uint8_t>(header.id.stones),
                      .planes = static_cast<std::uint8_t>(header.planes.size()),
                      .boards = BoardCount(header.id.stones),
                      .file_bytes = header.file_bytes};
  record.prelude.frame.bytes = HeaderBytes(header.planes.size()) - sizeof(FrameStart);
  std::vector<std::byte> bytes;
  AppendRecord(bytes, record);
  for (const PlaneSummary& summary : header.planes) {
    AppendRecord(bytes,
                 PlaneRecord{static_cast<std::uint64_t>(summary.plane), AllSplits(header.id.stones),
                             summary.digest, summary.histogram});
  }
  AppendRecord(bytes, Checksum(bytes));
  AppendRecord(bytes, IndexFrame(header));
  file.WriteAt(0, bytes);
}

TableHeader ReadHeader(const File& file, TableId expected) {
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
  if (header.file_bytes <= TableLayout(header).FirstBlockOffset()) damaged("it has no blocks");
  FrameStart frame;
  if (!file.ReadAt(bytes.size(), std::as_writable_bytes(std::span(&frame, 1))) ||
      frame.magic != kSkippableFrame || frame.bytes != IndexFrame(header).bytes) {
    damaged("its index does not begin as it should");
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
