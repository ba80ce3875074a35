#include "db/table_file.h"

#include <zstd.h>

#include <algorithm>
#include <new>
#include <string>

#include "db/folder.h"

namespace awari {
namespace {

std::filesystem::path ExistingTablePath(const std::filesystem::path& folder, TableId id) {
  if (!HasTable(folder, id)) throw MissingTableError(folder, id);
  return TablePath(folder, id);
}

bool WithinStones(std::span<const std::int8_t> values, int stones) {
  std::uint8_t most = 0;
  for (const std::int8_t value : values) {
    most = std::max(most, static_cast<std::uint8_t>(value + stones));
  }
  return most <= 2 * stones;
}

}  // namespace

BlockDecoder::BlockDecoder() : context_(ZSTD_createDCtx(), ZSTD_freeDCtx) {
  if (!context_) throw std::bad_alloc();
}

TableFile::TableFile(const std::filesystem::path& folder, TableId id,
                     std::shared_ptr<DescriptorPool> pool)
    : path_(ExistingTablePath(folder, id)),
      pool_(std::move(pool)),
      reader_(pool_->NewReader()),
      header_(ReadHeader(*pool_->Open(reader_, path_), id)),
      layout_(header_) {}

std::uint64_t TableFile::ContentChecksum() const {
  constexpr std::uint64_t kPieceBytes = 1 << 16;
  const std::shared_ptr<const File> file = pool_->Open(reader_, path_);
  const std::uint64_t end = layout_.FirstBlockOffset();
  std::vector<std::byte> piece;
  std::uint64_t sum = 0;
  for (std::uint64_t offset = 0; offset < end; offset += piece.size()) {
    piece.resize(std::min(kPieceBytes, end - offset));
    if (!file->ReadAt(offset, piece)) ThrowDamaged(path_, header_.id, "its index is cut short");
    sum = Checksum(piece, sum);
  }
  return sum;
}

std::size_t TableFile::ReadBlocks(std::uint64_t first, std::uint64_t count, std::int8_t* values,
                                  BlockDecoder& decoder) const {
  const std::shared_ptr<const File> file = pool_->Open(reader_, path_);
  std::size_t decoded = 0;
  for (std::uint64_t block = first; block < first + count;) {
    const auto damaged = [&](const char* cause) {
      ThrowDamaged(path_, header_.id, "block " + std::to_string(block) + cause);
    };
    // The wanted blocks of one index page are read together.
    const IndexPage page = layout_.ReadPage(*file, block / kPageBlocks);
    const std::size_t begin = block % kPageBlocks;
    const std::size_t end = std::min(kPageBlocks, begin + (first + count - block));
    std::uint64_t skipped = 0;
    std::size_t wanted = 0;
    for (std::size_t slot = 0; slot < begin; ++slot) skipped += page.entries[slot].bytes;
    for (std::size_t slot = begin; slot < end; ++slot) wanted += page.entries[slot].bytes;
    if (decoder.frames_.size() < wanted) decoder.frames_.resize(wanted);
    std::span<std::byte> frames = std::span(decoder.frames_).first(wanted);
    if (page.first_offset > header_.file_bytes ||
        !file->ReadAt(page.first_offset + skipped, frames)) {
      damaged(" is cut short");
    }

    for (std::size_t slot = begin; slot < end; ++slot, ++block) {
      const std::span<const std::byte> frame = frames.first(page.entries[slot].bytes);
      frames = frames.subspan(frame.size());
      if (BlockChecksum(frame) != page.entries[slot].checksum) damaged(" fails its checksum");
      const std::span out(values + decoded, layout_.ValuesIn(block));
      if (ZSTD_decompressDCtx(decoder.context_.get(), out.data(), out.size(), frame.data(),
                              frame.size()) != out.size() ||
          !WithinStones(out, header_.id.stones)) {
        damaged(" does not decode to values of this table");
      }
      decoded += out.size();
    }
  }
  return decoded;
}

void SplitReader::Read(std::uint64_t first, std::span<std::int8_t> values) {
  while (!values.empty()) {
    const std::uint64_t block = first_block_ + first / kBlockValues;
    const std::size_t offset = first % kBlockValues;
    std::size_t done = 0;
    if (offset == 0 && values.size() >= kBlockValues) {
      done = table_.ReadBlocks(block, values.size() / kBlockValues, values.data(), decoder_);
    } else {
      if (kept_block_ != block) {
        kept_block_.reset();
        table_.ReadBlocks(block, 1, kept_.data(), decoder_);
        kept_block_ = block;
      }
      done = std::min(values.size(), kBlockValues - offset);
      std::copy_n(kept_.begin() + offset, done, values.begin());
    }
    values = values.subspan(done);
    first += done;
  }
}

}  // namespace awari
