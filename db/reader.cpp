#include "db/reader.h"

#include <zstd.h>

#include <algorithm>
#include <limits>
#include <new>

#include "db/checksum.h"
#include "db/records.h"

namespace awari {
namespace {

TableFile ExistingPlainFile(const std::filesystem::path& folder, TableId id) {
  if (!HasTable(folder, id)) throw MissingTableError(folder, id);
  return FileIn(folder, id, Form::kPlain);
}

}  // namespace

BlockDecoder::BlockDecoder() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
  if (!context_) throw std::bad_alloc();
}

TableReader::TableReader(const std::filesystem::path& folder, TableId id,
                         const FileSystem& file_system)
    : TableReader(ExistingPlainFile(folder, id), file_system) {}

TableReader::TableReader(const TableFile& file, const FileSystem& file_system)
    : file_(std::make_unique<ReadOnlyFile>(file.path, file_system)),
      header_(ReadHeader(*file_, file.id, file.form)),
      layout_(Layout::Of(header_)) {
  if (header_.file_bytes <= layout_->FirstBlockOffset()) ThrowDamaged("it has no blocks");
  if (!layout_->IndexBeginsRightly(*file_)) ThrowDamaged("its index does not begin as it should");
  for (const Plane plane : PlanesOf(file.id.rules)) codecs_.push_back(Codec::Of(header_, plane));
}

void TableReader::ReadPage(std::uint64_t number, IndexPage& page) const {
  const auto [offset, bytes] = layout_->PageExtent(number);
  std::array<std::byte, sizeof page + sizeof(std::uint64_t)> room;
  const std::span stored = std::span(room).first(bytes + sizeof(std::uint64_t));
  if (!file_->ReadAt(offset, stored)) ThrowDamaged("cut short inside its index");
  const std::span body = stored.first(bytes);
  if (Checksum(body, layout_->PageSeed(number)) != RecordAt<std::uint64_t>(stored, bytes)) {
    ThrowDamaged("index page " + std::to_string(number) + " fails its checksum");
  }
  std::fill(std::ranges::copy(body, page.begin()).out, page.end(), std::byte{0});
}

void TableReader::ThrowDamaged(const std::string& cause) const {
  awari::ThrowDamaged(Path(), header_.id, header_.GetForm(), cause);
}

BlockRun::BlockRun(const TableReader& table, const IndexPage& page, const Stretch& stretch,
                   BlockDecoder& decoder)
    : table_(table), page_(page), stretch_(stretch), decoder_(decoder) {
  const Layout& layout = table.GetLayout();
  const std::uint64_t first = layout.BlockOf(stretch.plane, stretch.split, stretch.first);
  const std::uint64_t last = layout.BlockOf(stretch.plane, stretch.split, stretch.End() - 1);
  extent_ = layout.BlockExtent(page, first);
  if (last != first) {
    const Extent end = layout.BlockExtent(page, last);
    extent_.bytes = end.offset + end.bytes - extent_.offset;
  }
  if (extent_.offset > table.Header().file_bytes ||
      extent_.bytes > (last - first + 1) * std::numeric_limits<std::uint16_t>::max()) {
    ThrowDamaged(first, "is misplaced");
  }
  if (decoder.stored_.size() < extent_.bytes) decoder.stored_.resize(extent_.bytes);
  if (!table.file_->ReadAt(extent_.offset, std::span(decoder.stored_).first(extent_.bytes))) {
    ThrowDamaged(first, "is cut short");
  }
}

std::span<std::byte> BlockRun::Unseal(std::uint64_t index) {
  const Layout& layout = table_.GetLayout();
  const std::uint64_t block = layout.BlockOf(stretch_.plane, stretch_.split, index);
  const auto [offset, bytes] = layout.BlockExtent(page_, block);
  const std::uint64_t skipped = offset - extent_.offset;
  if (skipped > extent_.bytes || bytes > extent_.bytes - skipped)
    ThrowDamaged(block, "is misplaced");
  const std::span frame = std::span(decoder_.stored_).subspan(skipped, bytes);
  if (!layout.Unseal(page_, block, frame)) ThrowDamaged(block, "fails its checksum");
  return frame;
}

std::span<std::int8_t> BlockRun::Decode(std::uint64_t index, std::int8_t* room) {
  const std::size_t length = table_.GetLayout().BlockValues();
  const int stones = table_.Header().id.stones;
  const Form form = table_.Header().GetForm();
  const std::uint64_t left = EntriesOf(stones, stretch_.split, form) - (index & ~(length - 1));
  const std::span entries(room, std::min<std::uint64_t>(length, left));
  const Codec& codec = *table_.codecs_[static_cast<int>(stretch_.plane)];
  if (!codec.Decode(Unseal(index), entries, *decoder_.context_) ||
      (form == Form::kPlain && !AllWithinStones(entries, stones))) {
    ThrowUndecodable(index);
  }
  return entries;
}

void BlockRun::ThrowUndecodable(std::uint64_t index) const {
  ThrowDamaged(table_.GetLayout().BlockOf(stretch_.plane, stretch_.split, index),
               "does not decode to values of this table");
}

void BlockRun::ThrowDamaged(std::uint64_t block, const char* cause) const {
  table_.ThrowDamaged("block " + std::to_string(block) + " " + cause);
}

void SplitReader::Read(std::uint64_t first, std::span<std::int8_t> values) {
  for (std::size_t done = CopyKept(first, values); done < values.size();) {
    done += ReadWithinPage(first + done, values.subspan(done));
  }
}

std::size_t SplitReader::ReadWithinPage(std::uint64_t first, std::span<std::int8_t> values) {
  const Layout& layout = table_.GetLayout();
  const std::uint64_t block = layout.BlockOf(plane_, split_, first);
  if (page_number_ != layout.PageOf(block)) {
    table_.ReadPage(layout.PageOf(block), page_);
    page_number_ = layout.PageOf(block);
  }
  const std::size_t length = layout.BlockValues();
  const std::size_t blocks_left = layout.PageBlocks() - block % layout.PageBlocks();
  values = values.first(std::min(values.size(), blocks_left * length - first % length));

  BlockRun run(table_, page_, {plane_, split_, first, values.size()}, decoder_);
  for (std::size_t done = 0; done < values.size();) {
    const std::uint64_t index = first + done;
    const std::size_t before = index & (length - 1);
    if (before == 0 && values.size() - done >= length) {
      done += run.Decode(index, &values[done]).size();
      continue;
    }
    kept_.count = 0;  // in case the block is damaged
    kept_ = {plane_, split_, index - before, run.Decode(index, kept_values_.data()).size()};
    done += CopyKept(index, values.subspan(done));
  }
  return values.size();
}

std::size_t SplitReader::CopyKept(std::uint64_t first, std::span<std::int8_t> values) const {
  if (first < kept_.first || first >= kept_.End()) return 0;
  const std::size_t count = std::min<std::uint64_t>(values.size(), kept_.End() - first);
  std::copy_n(&kept_values_[first - kept_.first], count, values.begin());
  return count;
}

}  // namespace awari
