#include "db/writer.h"

#include <algorithm>
#include <cassert>
#include <tuple>

#include "db/dictionary.h"

namespace awari {
namespace {

TableHeader EmptyHeader(TableId id, const Sources& sources) {
  TableHeader header{.id = id, .sources = sources};
  for (const Plane plane : PlanesOf(id.rules)) {
    header.planes.push_back({.plane = plane, .dictionary = DictionaryFor(id.rules, plane)});
  }
  return header;
}

TableHeader WithItsLength(TableHeader header) {
  header.bytes = EncodeHeader(header).size();
  return header;
}

File::Mode ModeOf(TableWriter::Role role) {
  return role == TableWriter::Role::kOnly     ? File::Mode::kReplace
         : role == TableWriter::Role::kLeader ? File::Mode::kReplaceShared
                                              : File::Mode::kJoinShared;
}

}  // namespace

std::filesystem::path PartialTablePath(const std::filesystem::path& folder, TableId id, Form form) {
  return TablePath(folder, id, form) += ".partial";
}

void RemovePartialTables(const std::filesystem::path& folder, Rules rules) {
  for (TableId id{rules, 0}; id.stones <= kMaxStones; ++id.stones) {
    std::error_code mostly_absent;
    for (const Form form : kAllForms)
      std::filesystem::remove(PartialTablePath(folder, id, form), mostly_absent);
  }
}

TableWriter::TableWriter(const std::filesystem::path& folder, TableId id, const Sources& sources,
                         Role role, const FileSystem& file_system)
    : TableWriter(folder, EmptyHeader(id, sources), role, file_system) {}

TableWriter::TableWriter(const std::filesystem::path& folder, TableHeader header, Role role,
                         const FileSystem& file_system)
    : final_path_(TablePath(folder, header.id, header.GetForm())),
      role_(role),
      file_system_(file_system),
      header_(WithItsLength(std::move(header))),
      layout_(header_),
      file_(PartialTablePath(folder, header_.id, header_.GetForm()), ModeOf(role), file_system) {
  header_.file_bytes = sent_to_disk_ = layout_.FirstBlockOffset();
}

TableWriter::~TableWriter() {
  std::error_code gone_after_commit;
  if (role_ != Role::kHelper) std::filesystem::remove(file_.Path(), gone_after_commit);
}

PartEncoder TableWriter::NewEncoder(Plane plane) const {
  return {layout_, header_.planes[static_cast<int>(plane)].dictionary};
}

void TableWriter::Expect(std::uint64_t bytes) {
  assert(role_ == Role::kOnly);
  with_pages_ = header_.file_bytes;
  const std::uint64_t first = std::max(allocated_, header_.file_bytes);
  if (header_.file_bytes + bytes <= first) return;
  allocated_ = header_.file_bytes + bytes;
  file_.TryToAllocate(first, allocated_ - first);
}

// Reading blocks that are set aside makes pages of zeros, without the disk.
void TableWriter::MakePagesFor(const EncodedPart& part, std::span<std::byte> room) {
  const std::uint64_t bytes = part.summary.bytes;
  std::ignore = file_.ReadAt(with_pages_.fetch_add(bytes),
                             room.first(std::min<std::uint64_t>(bytes, room.size())));
}

std::uint64_t TableWriter::Place(const PartSummary& summary) {
  const Plane plane = Parts().At(placed_++).plane;
  AddToHistogram(summary.histogram, header_.planes[static_cast<int>(plane)].histogram);
  fingerprint_.Add(summary.hash);
  header_.file_bytes += summary.bytes;
  return header_.file_bytes - summary.bytes;
}

void TableWriter::Write(const EncodedPart& part, std::uint64_t offset) const {
  file_.WriteAt(offset, part.Blocks());
  file_.WriteAt(layout_.PageExtent(part.number).offset,
                layout_.EncodePage(part.number, offset, part.lengths));
}

void TableWriter::StartSync(std::uint64_t offset) {
  // Whole stretches only: a page of memory that is under way cannot be added to.
  constexpr std::uint64_t kStretch = 2 << 20;
  const std::uint64_t first = (sent_to_disk_ + kStretch - 1) / kStretch * kStretch;
  const std::uint64_t end = offset / kStretch * kStretch;
  if (end <= first) return;
  file_.StartSync(first, end - first);
  sent_to_disk_ = end;
}

std::uint64_t TableWriter::Commit(const std::function<void(const TableFile&)>& check) {
  assert(placed_ == Parts().Count());
  if (header_.GetForm() == Form::kPlain) header_.fingerprint = fingerprint_.Finish();
  file_.WriteAt(0, EncodeHeader(header_));
  if (allocated_ > header_.file_bytes) file_.Truncate(header_.file_bytes);
  file_.Sync();
  if (check) check({header_.id, header_.GetForm(), file_.Path()});
  RenameDurably(file_.Path(), final_path_, file_system_);
  return header_.file_bytes;
}

}  // namespace awari
