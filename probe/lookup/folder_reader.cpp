#include "probe/lookup/folder_reader.h"

#include <utility>

#include "awari/error.h"
#include "db/folder.h"

namespace awari {

FolderReader::FolderReader(std::filesystem::path folder, Rules rules, std::uint64_t cache_bytes)
    : folder_(std::move(folder)), rules_(rules), cache_(cache_bytes) {}

std::shared_ptr<const TableFile> FolderReader::Open(int stones, Version version) {
  Slot& slot = slots_[stones];
  const std::lock_guard lock(slot.mutex);
  if (std::exchange(slot.version, version) != version) slot.file = nullptr;
  if (slot.file == nullptr && HasTable(folder_, {rules_, stones})) {
    slot.file = std::make_shared<const TableFile>(folder_, TableId{rules_, stones}, descriptors_);
  }
  return slot.file;
}

void FolderReader::Close(int stones) {
  const std::lock_guard lock(slots_[stones].mutex);
  slots_[stones].file = nullptr;
}

bool FolderReader::Fetch(Plane plane, Address address, Version version, Block& block) {
  try {
    return Decode(plane, address, version, block);
  } catch (const Error&) {
    // The file may have been repaired, replaced or removed since its header was read. Only a
    // failure of the one that is there now is worth reporting.
    Close(address.Stones());
    return Decode(plane, address, version, block);
  }
}

bool FolderReader::Decode(Plane plane, Address address, Version version, Block& block) {
  const std::shared_ptr<const TableFile> file = Open(address.Stones(), version);
  if (file == nullptr) return false;
  std::unique_ptr<BlockDecoder> decoder = TakeDecoder();
  file->ReadBlocks(file->Layout().FirstBlock(plane, address.MoverStones()) + address.BlockInSplit(),
                   1, block.data(), *decoder);
  cache_.Insert(address.BlockKey(plane, version), block);
  const std::lock_guard lock(decoders_mutex_);
  idle_decoders_.push_back(std::move(decoder));
  return true;
}

std::unique_ptr<BlockDecoder> FolderReader::TakeDecoder() {
  const std::lock_guard lock(decoders_mutex_);
  if (idle_decoders_.empty()) return std::make_unique<BlockDecoder>();
  std::unique_ptr<BlockDecoder> decoder = std::move(idle_decoders_.back());
  idle_decoders_.pop_back();
  return decoder;
}

}  // namespace awari
