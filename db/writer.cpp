#include "db/writer.h"

#include "db/folder.h"

namespace awari {
namespace {

TableHeader EmptyHeader(TableId id) {
  TableHeader header{id};
  for (const Plane plane : PlanesOf(id.rules)) header.planes.push_back({plane});
  return header;
}

}  // namespace

std::filesystem::path PartialTablePath(const std::filesystem::path& folder, TableId id) {
  return TablePath(folder, id) += ".partial";
}

TableWriter::TableWriter(const std::filesystem::path& folder, TableId id,
                         const FileSystem& file_system)
    : final_path_(TablePath(folder, id)),
      header_(EmptyHeader(id)),
      layout_(header_),
      file_system_(file_system),
      file_(PartialTablePath(folder, id), File::Mode::kReplace, file_system) {
  header_.file_bytes = layout_.FirstBlockOffset();
}

TableWriter::~TableWriter() {
  std::error_code gone_after_commit;
  std::filesystem::remove(file_.Path(), gone_after_commit);
}

PlaneSummary& TableWriter::Summary(Plane plane) { return header_.planes[static_cast<int>(plane)]; }

void TableWriter::Append(Plane plane, const EncodedBlocks& blocks) {
  file_.WriteAt(header_.file_bytes, blocks.frames);
  for (const IndexEntry& entry : blocks.entries) {
    page_.push_back(entry);
    header_.file_bytes += entry.bytes;
    if (page_.size() == layout_.PageBlocks()) WritePage();
  }
  Histogram& histogram = Summary(plane).histogram;
  for (std::size_t value = 0; value < histogram.size(); ++value) {
    histogram[value] += blocks.histogram[value];
  }
  // The disk works while we compress. Whole stretches only: a page under way cannot be added to.
  constexpr std::uint64_t kStretch = 2 << 20;
  for (; sent_to_disk_ + kStretch <= header_.file_bytes; sent_to_disk_ += kStretch) {
    file_.StartSync(sent_to_disk_, kStretch);
  }
}

void TableWriter::SetDigest(Plane plane, const Digest& digest) { Summary(plane).digest = digest; }

void TableWriter::WritePage() {
  std::uint64_t first_offset = header_.file_bytes;
  for (const IndexEntry& entry : page_) first_offset -= entry.bytes;
  page_.resize(layout_.PageBlocks());
  std::vector<std::byte> bytes;
  AppendRecord(bytes, first_offset);
  for (const IndexEntry& entry : page_) AppendRecord(bytes, entry.checksum);
  for (const IndexEntry& entry : page_) AppendRecord(bytes, entry.bytes);
  AppendRecord(bytes, Checksum(bytes, layout_.PageSeed(pages_)));
  file_.WriteAt(layout_.PageExtent(pages_++).offset, bytes);
  page_.clear();
}

std::uint64_t TableWriter::Commit() {
  if (!page_.empty()) WritePage();
  std::vector<std::byte> bytes = EncodeHeader(header_);
  const std::uint64_t index_bytes = layout_.FirstBlockOffset() - layout_.PageExtent(0).offset;
  AppendRecord(bytes, SkippableFrame{.bytes = static_cast<std::uint32_t>(index_bytes)});
  file_.WriteAt(0, bytes);
  file_.Sync();
  RenameDurably(file_.Path(), final_path_, file_system_);
  return header_.file_bytes;
}

}  // namespace awari
