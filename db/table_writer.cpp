#include "db/table_writer.h"

#include <cassert>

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

TableWriter::TableWriter(const std::filesystem::path& folder, TableId id)
    : final_path_(TablePath(folder, id)),
      header_(EmptyHeader(id)),
      layout_(header_),
      file_(PartialTablePath(folder, id), File::Mode::kReplace) {
  header_.file_bytes = layout_.FirstBlockOffset();
}

TableWriter::~TableWriter() {
  std::error_code gone_after_commit;
  std::filesystem::remove(file_.Path(), gone_after_commit);
}

PlaneSummary& TableWriter::Summary(Plane plane) { return header_.planes[static_cast<int>(plane)]; }

void TableWriter::Append(Plane plane, const EncodedBlocks& blocks) {
  file_.WriteAt(header_.file_bytes, blocks.frames);
  for (const IndexPage::Entry& entry : blocks.entries) {
    const std::size_t slot = blocks_ % kPageBlocks;
    if (slot == 0) page_ = {.first_offset = header_.file_bytes};
    page_.entries[slot] = entry;
    header_.file_bytes += entry.bytes;
    if (++blocks_ % kPageBlocks == 0 || blocks_ == layout_.Blocks()) {
      layout_.WritePage(file_, (blocks_ - 1) / kPageBlocks, page_);
    }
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

std::uint64_t TableWriter::Commit() {
  assert(blocks_ == layout_.Blocks());
  WriteHeader(file_, header_);
  file_.Sync();
  RenameDurably(file_.Path(), final_path_);
  return header_.file_bytes;
}

}  // namespace awari
