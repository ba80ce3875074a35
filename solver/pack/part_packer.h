#pragma once

#include <array>
#include <optional>

#include "db/packed/rank_encoder.h"
#include "pack/band_feed.h"
#include "pack/lists.h"

namespace awari {

// What the threads that pack one plane share.
struct PlaneCoding {
  PlaneCoding(const LayoutOfFormat2& layout, const PlaneModel& of_model)
      : model(of_model),
        ranker(model.predictor),
        encoder(layout, model.predictor.stones, model.codes) {}

  const PlaneModel& model;
  Ranker ranker;
  RankEncoder encoder;
};

// Encodes the parts of one plane of a packed table. It decodes each block again as a reader would,
// and holds every board against the plain table. One thread uses it at a time.
class PartPacker {
 public:
  // All outlive it.
  PartPacker(const BandFeed& feed, const Kernels& kernels, const PlaneCoding& coding)
      : feed_(feed), kernels_(kernels), coding_(coding), predictor_(coding.model.predictor) {}

  // For a part that the feed has in hand. Returns the first board that would not be read as the
  // plain table has it, if there is one.
  std::optional<Board> Pack(std::uint64_t number, EncodedPart& part);

 private:
  static constexpr std::size_t kBlockEntries = std::size_t{1} << BlockBitsOf(kPackedFormatVersion);

  // For the entries of a block, with room for a line to begin before it or end after it.
  template <class Item>
  struct Staged : std::array<Item, kLanes + kBlockEntries + kLanes> {
    Item* Block() { return this->data() + kLanes; }
  };

  void TakeUpBand(std::uint64_t number);
  void Stage(std::uint64_t first, std::size_t count);
  void Rank(std::span<const std::int8_t> values);
  // The place of the first entry that is wrong, or the number of values.
  std::size_t Check(std::span<const std::byte> block, std::span<const std::int8_t> values);

  const BandFeed& feed_;
  const Kernels& kernels_;
  const PlaneCoding& coding_;
  const Predictor& predictor_;

  std::uint64_t band_number_ = 0;
  StoredBoards::Band band_{};
  BandSums band_sums_{};
  Staged<std::int16_t> lists_{};
  Staged<Cell> exits_{};
  std::array<std::int8_t, kBlockEntries> ranks_{};
};

}  // namespace awari
