#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "db/table_file.h"
#include "probe/lookup/block_cache.h"
#include "probe/lookup/folder_watch.h"

namespace awari {

// A board's place in the files, as one number that sorts in their order.
//
//     stones: 6 bits | the mover's stones: 6 | block in the split: 23 | offset in the block: 13
class Address {
 public:
  explicit Address(const Board& board)
      : bits_(static_cast<std::uint64_t>(board.Stones() << 6 | board.mover.Stones()) << kIndexBits |
              IndexInSplit(board)) {}

  int Stones() const { return static_cast<int>(bits_ >> (kIndexBits + 6)); }
  int MoverStones() const { return static_cast<int>(bits_ >> kIndexBits & 63); }
  std::uint64_t BlockInSplit() const { return bits_ % (1ULL << kIndexBits) / kBlockValues; }
  std::size_t Offset() const { return bits_ % kBlockValues; }
  // The same for all boards of a block, and for no others. With the file's version in it, the
  // cached blocks of a file that has been replaced are never found again.
  std::uint64_t BlockKey(Plane plane = Plane::kValue, std::uint64_t version = 0) const {
    return bits_ / kBlockValues | static_cast<std::uint64_t>(plane) << 35 | version << 37;
  }

 private:
  static constexpr int kIndexBits = 36;
  static_assert(SplitSize(kMaxStones, kMaxStones / 2) < 1ULL << kIndexBits);

  std::uint64_t bits_;
};

// The blocks of one rule set's files, through a cache and a few descriptors. Thread-safe.
class FolderReader {
 public:
  using Version = FolderWatch::Version;

  FolderReader(std::filesystem::path folder, Rules rules, std::uint64_t cache_bytes);

  // Calls `read(block)` with the block at that address, unless its table is missing. The
  // block is of that version of the file, or of a later one.
  template <class Read>
  bool WithBlock(Plane plane, Address address, Version version, const Read& read) {
    if (version == FolderWatch::kAbsent) return false;
    if (cache_.Find(address.BlockKey(plane, version), read)) return true;
    Block block;
    if (!Fetch(plane, address, version, block)) return false;
    read(block);
    return true;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const TableFile> file;
    Version version = FolderWatch::kAbsent;
  };

  // Null if the folder lacks the table.
  std::shared_ptr<const TableFile> Open(int stones, Version version);
  void Close(int stones);
  bool Fetch(Plane plane, Address address, Version version, Block& block);
  bool Decode(Plane plane, Address address, Version version, Block& block);
  std::unique_ptr<BlockDecoder> TakeDecoder();

  std::filesystem::path folder_;
  Rules rules_;
  std::shared_ptr<DescriptorPool> descriptors_ = std::make_shared<DescriptorPool>();
  std::array<Slot, kMaxStones + 1> slots_;
  BlockCache cache_;
  std::mutex decoders_mutex_;
  std::vector<std::unique_ptr<BlockDecoder>> idle_decoders_;
};

}  // namespace awari
