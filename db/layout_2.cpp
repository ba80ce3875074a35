#include "db/layout_2.h"

#include <zstd.h>

#include <bit>
#include <cstring>

#include "db/checksum.h"
#include "db/records.h"

namespace awari {
namespace {

constexpr std::uint64_t kBlockLength = 1 << BlockBitsOf(2);
constexpr std::size_t kGroupBlocks = 64;

// Of a page whose part has that many values.
constexpr std::uint64_t BodyBytes(std::uint64_t values) {
  const std::uint64_t blocks = (values + kBlockLength - 1) / kBlockLength;
  return (blocks + kGroupBlocks - 1) / kGroupBlocks * sizeof(std::uint64_t) +
         blocks * sizeof(std::uint16_t);
}

// Of the pages for that many values from the start of a split.
constexpr std::uint64_t IndexBytes(std::uint64_t values) {
  const auto page_bytes = [](std::uint64_t count) {
    return count == 0 ? 0 : BodyBytes(count) + sizeof(std::uint64_t);
  };
  return values / kPartValues * page_bytes(kPartValues) + page_bytes(values % kPartValues);
}

static_assert(BodyBytes(kPartValues) == sizeof(IndexPage));

// With all that decodes a block in it, none can pass its check and then be decoded as another
// file's.
std::uint64_t SeedOf(const TableHeader& header) {
  std::vector bytes{static_cast<std::byte>(header.id.rules),
                    static_cast<std::byte>(header.id.stones)};
  for (const PlaneSummary& summary : header.planes) AppendDecodingBytes(bytes, summary);
  if (header.GetForm() == Form::kPacked) AppendRecord(bytes, header.fingerprint.value_or(Digest()));
  return Checksum(bytes);
}

}  // namespace

LayoutOfFormat2::LayoutOfFormat2(const TableHeader& header)
    : Layout(BlockBitsOf(2), std::countr_zero(kPartValues / kBlockLength)),
      parts_(header.id, kPartValues, header.GetForm()),
      seed_(SeedOf(header)),
      index_offset_(header.bytes),
      split_offsets_{0} {
  for (int split = 0; split <= header.id.stones; ++split) {
    split_offsets_.push_back(split_offsets_.back() +
                             IndexBytes(EntriesOf(header.id.stones, split, header.GetForm())));
  }
  first_block_offset_ = index_offset_ + header.planes.size() * split_offsets_.back();
}

Extent LayoutOfFormat2::PageExtent(std::uint64_t page) const {
  const Stretch part = parts_.At(page);
  return {index_offset_ + static_cast<int>(part.plane) * split_offsets_.back() +
              split_offsets_[part.split] + IndexBytes(part.first),
          BodyBytes(part.count)};
}

Extent LayoutOfFormat2::BlockExtent(const IndexPage& page, std::uint64_t block) const {
  const std::size_t group_at =
      block % PageBlocks() / kGroupBlocks * BodyBytes(kGroupBlocks * kBlockLength);
  return ExtentInGroup(RecordAt<std::uint64_t>(page, group_at),
                       std::span(page).subspan(group_at + sizeof(std::uint64_t)),
                       block % kGroupBlocks);
}

std::uint32_t LayoutOfFormat2::SealOf(std::uint64_t block, std::span<const std::byte> bytes) const {
  return static_cast<std::uint32_t>(Checksum(bytes.subspan(sizeof(std::uint32_t))) + seed_ + block);
}

bool LayoutOfFormat2::Unseal(const IndexPage& /*page*/, std::uint64_t block,
                             std::span<std::byte> bytes) const {
  constexpr std::uint32_t kMagic = ZSTD_MAGICNUMBER;
  if (bytes.size() < sizeof kMagic || RecordAt<std::uint32_t>(bytes, 0) != SealOf(block, bytes)) {
    return false;
  }
  std::memcpy(bytes.data(), &kMagic, sizeof kMagic);
  return true;
}

void LayoutOfFormat2::Seal(std::uint64_t block, std::span<std::byte> frame) const {
  const std::uint32_t seal = SealOf(block, frame);
  std::memcpy(frame.data(), &seal, sizeof seal);
}

std::vector<std::byte> LayoutOfFormat2::EncodePage(std::uint64_t page, std::uint64_t offset,
                                                   std::span<const std::uint16_t> lengths) const {
  std::vector<std::byte> bytes;
  for (std::size_t slot = 0; slot < lengths.size(); offset += lengths[slot++]) {
    if (slot % kGroupBlocks == 0) AppendRecord(bytes, offset);
    AppendRecord(bytes, lengths[slot]);
  }
  AppendRecord(bytes, Checksum(bytes, PageSeed(page)));
  return bytes;
}

}  // namespace awari
