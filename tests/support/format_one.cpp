#include "support/format_one.h"

#include <zstd.h>

#include <numeric>

#include "db/checksum.h"
#include "db/folder.h"
#include "db/records.h"
#include "db/split_grid.h"

namespace awari {

FormatOneFile::FormatOneFile(const std::filesystem::path& folder, TableId id)
    : path_(TablePath(folder, id)),
      file_(folder / "format-one", File::Mode::kReplace),
      id_(id),
      planes_(PlanesOf(id.rules).size()),
      header_bytes_(48 + 824 * planes_),
      index_bytes_((SplitGrid(id, kBlockValues).Count() + 63) / 64 * 400),
      end_(header_bytes_ + 8 + index_bytes_) {}

void FormatOneFile::SkipTo(std::uint64_t block) {
  page_ = block / 64;
  checksums_.resize(block % 64);
  lengths_.resize(block % 64);
  end_ += block * kBlockValues / 2;
}

void FormatOneFile::AddBlock(std::span<const std::int8_t> values) {
  std::vector<std::byte> frame(ZSTD_compressBound(values.size()));
  frame.resize(ZSTD_compress(frame.data(), frame.size(), values.data(), values.size(), 1));
  file_.WriteAt(end_, frame);
  end_ += frame.size();
  checksums_.push_back(ShortChecksum(frame));
  lengths_.push_back(frame.size());
  if (lengths_.size() == 64) WritePage();
}

void FormatOneFile::WritePage() {
  checksums_.resize(64);
  lengths_.resize(64);
  std::vector<std::byte> bytes;
  AppendRecord(bytes, std::uint64_t{end_ - std::accumulate(lengths_.begin(), lengths_.end(), 0)});
  for (const std::uint32_t checksum : checksums_) AppendRecord(bytes, checksum);
  for (const std::uint16_t length : lengths_) AppendRecord(bytes, length);
  const std::uint64_t seed = page_ | ((1ULL << planes_) - 1) << 40 |
                             static_cast<std::uint64_t>(id_.stones) << 48 |
                             static_cast<std::uint64_t>(id_.rules) << 56;
  AppendRecord(bytes, Checksum(bytes, seed));
  file_.WriteAt(header_bytes_ + 8 + 400 * page_++, bytes);
  checksums_.clear();
  lengths_.clear();
}

void FormatOneFile::Finish(const std::vector<PlaneSummary>& planes) {
  if (!lengths_.empty()) WritePage();
  std::vector<std::byte> bytes;
  AppendRecord(bytes, SkippableFrame{.bytes = static_cast<std::uint32_t>(header_bytes_ - 8)});
  for (const char letter : std::string_view("AWARITBL")) AppendRecord(bytes, letter);
  AppendRecord(bytes, std::uint32_t{1});
  for (const int field : {static_cast<int>(id_.rules), id_.stones, static_cast<int>(planes_), 13}) {
    AppendRecord(bytes, static_cast<std::uint8_t>(field));
  }
  AppendRecord(bytes, BoardCount(id_.stones));
  AppendRecord(bytes, end_);
  for (const PlaneSummary& summary : planes) {
    AppendRecord(bytes, static_cast<std::uint64_t>(summary.plane));
    AppendRecord(bytes, (std::uint64_t{2} << id_.stones) - 1);
    AppendRecord(bytes, summary.digest.value_or(Digest()));
    AppendRecord(bytes, summary.histogram);
  }
  AppendRecord(bytes, Checksum(bytes));
  AppendRecord(bytes, SkippableFrame{.bytes = static_cast<std::uint32_t>(index_bytes_)});
  file_.WriteAt(0, bytes);
  std::filesystem::rename(file_.Path(), path_);
}

}  // namespace awari
