#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <mutex>
#include <vector>

#include "db/table_file.h"
#include "probe/block_cache.h"

namespace awari {

// A board's place in the files, as one number that sorts in their order. It does not depend on
// what else a file holds, so cached blocks stay good when their file is replaced.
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
  // The same for all boards of a block, and for no others.
  std::uint64_t BlockKey(Plane plane = Plane::kValue) const {
    return bits_ / kBlockValues | static_cast<std::uint64_t>(plane) << 40;
  }

 private:
  static constexpr int kIndexBits = 36;
  static_assert(SplitSize(kMaxStones, kMaxStones / 2) < 1ULL << kIndexBits);

  std::uint64_t bits_;
};

// The blocks of one rule set's files, through a cache and a few descriptors. Thread-safe.
class FolderReader {
 public:
  FolderReader(std::filesystem::path folder, Rules rules, std::uint64_t cache_bytes);

  bool Has(int stones) const;
  // Null if the folder lacks the table.
  std::shared_ptr<const TableFile> Open(int stones);
  void Close(int stones);

  // Calls `read(block)` with the block at that address, unless its table or plane is missing.
  template <class Read>
  bool WithBlock(Plane plane, Address address, const Read& read) {
    if (cache_.Find(address.BlockKey(plane), read)) return true;
    Block block;
    if (!Fetch(plane, address, block)) return false;
    read(block);
    return true;
  }

 private:
  struct Slot {
    std::mutex mutex;
    std::shared_ptr<const TableFile> file;
  };

  bool Fetch(Plane plane, Address address, Block& block);
  bool Decode(Plane plane, Address address, Block& block);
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
