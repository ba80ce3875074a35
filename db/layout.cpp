#include "db/layout.h"

#include "db/layout_1.h"
#include "db/layout_2.h"
#include "db/records.h"

namespace awari {

std::unique_ptr<const Layout> Layout::Of(const TableHeader& header) {
  if (header.format == 1) return std::make_unique<LayoutOfFormat1>(header);
  return std::make_unique<LayoutOfFormat2>(header);
}

Extent Layout::ExtentInGroup(std::uint64_t offset, std::span<const std::byte> lengths,
                             std::size_t slot) {
  const auto length = [&](std::size_t at) {
    return RecordAt<std::uint16_t>(lengths, at * sizeof(std::uint16_t));
  };
  std::uint32_t before = 0;
  for (std::size_t at = 0; at < slot; ++at) before += length(at);
  return {offset + before, length(slot)};
}

}  // namespace awari
