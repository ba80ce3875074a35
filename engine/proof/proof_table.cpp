#include "engine/proof/proof_table.h"

#include <algorithm>
#include <bit>
#include <utility>

#include "db/process.h"

namespace awari {
namespace {

constexpr std::size_t kFewestSlots = 1 << 12;

// A cycle is resolved only if all its boards are remembered at once, so a key may go far for a
// slot. But in a full table every lookup of a new board goes that far.
constexpr std::size_t kLongReach = 128;
constexpr std::size_t kShortReach = 8;

// A Standing in one word.
struct PackedStanding {
  std::uint16_t prove;  // the upper half of the float; once it is answered, the plies
  std::uint16_t refute;
  std::int8_t need;
  std::int8_t bound;
  std::uint8_t answer_and_pits;
  std::uint8_t work;  // plus 1, so that the word is never 0

  Standing::Answer Answer() const { return static_cast<Standing::Answer>(answer_and_pits >> 6); }

  bool Decides(int other_need) const {
    return Answer() == Standing::Answer::kYes
               ? bound >= other_need
               : Answer() == Standing::Answer::kNo && bound < other_need;
  }

  // Whether there is no use in keeping `other` too.
  bool Covers(PackedStanding other) const {
    if (other.Answer() == Standing::Answer::kOpen) return other.need == need || Decides(other.need);
    return Decides(other.Answer() == Standing::Answer::kYes ? other.bound : other.bound + 1) &&
           Answer() == other.Answer();
  }
};

// Rounds up, so that a number which has passed a limit stays past it.
std::uint16_t Shorten(float number) {
  return (std::bit_cast<std::uint32_t>(number) + 0xffff) >> 16;
}
float Lengthen(std::uint16_t half) { return std::bit_cast<float>(std::uint32_t{half} << 16); }

PackedStanding Pack(const Standing& standing, int need) {
  return {standing.Open() ? Shorten(standing.prove) : std::uint16_t{standing.plies},
          Shorten(standing.refute),
          static_cast<std::int8_t>(need),
          standing.bound,
          static_cast<std::uint8_t>(static_cast<int>(standing.answer) << 6 | standing.pits),
          static_cast<std::uint8_t>(standing.work + 1)};
}

Standing Unpack(PackedStanding packed) {
  Standing standing{Lengthen(packed.prove), Lengthen(packed.refute), Standing::Answer::kOpen,
                    packed.bound};
  if (packed.Answer() != Standing::Answer::kOpen) {
    standing = packed.Answer() == Standing::Answer::kYes ? Standing::Yes(packed.bound)
                                                         : Standing::No(packed.bound);
    standing.plies = static_cast<std::uint8_t>(packed.prove);
  }
  standing.pits = packed.answer_and_pits & 63;
  standing.work = packed.work - 1;
  return standing;
}

}  // namespace

ProofTable::ProofTable(std::size_t most_bytes)
    : most_slots_(std::clamp<std::size_t>(most_bytes / sizeof(Slot), kFewestSlots, 1ULL << 34)) {
  const auto doublings = std::bit_width(most_slots_ / kFewestSlots) - 1;
  most_slots_ = most_slots_ >> doublings << doublings;
  Resize(most_slots_ >> doublings);
}

std::uint64_t ProofTable::MakeRoom() {
  if (slots_.size() < most_slots_ && 2 * entries_ > slots_.size()) Resize(2 * slots_.size());
  reach_ = Full() ? kShortReach : kLongReach;
  return slots_.size() / 4;
}

void ProofTable::Resize(std::size_t slots) {
  const ZeroedArray<Slot> old = std::exchange(memory_, ZeroedArray<Slot>(slots));
  slots_ = memory_.Elements();
  AskForHugePages(slots_.data(), slots_.size_bytes());
  homes_ = (slots - kLongReach) / 4;
  reach_ = kLongReach;
  for (const Slot& slot : old.Elements()) {
    const Entry entry = slot.Read();
    if (entry.data == 0) continue;
    const std::span<Slot> places = SlotsOf(entry.key);
    const auto empty = std::ranges::find(places, 0U, [](const Slot& at) { return at.Read().data; });
    if (empty != places.end()) empty->Write(entry);
  }
}

std::optional<Standing> ProofTable::Find(std::uint64_t key, int need) const {
  std::optional<PackedStanding> open;
  for (const Slot& slot : SlotsOf(key)) {
    const Entry entry = slot.Read();
    if (entry.data == 0) break;
    if (entry.key != key) continue;
    const auto packed = std::bit_cast<PackedStanding>(entry.data);
    if (packed.Decides(need)) return Unpack(packed);
    if (packed.Answer() == Standing::Answer::kOpen && packed.need == need) open = packed;
  }
  return open ? std::optional(Unpack(*open)) : std::nullopt;
}

// An entry that is outdated gives way first, then an empty slot, then what took the least work.
bool ProofTable::Store(std::uint64_t key, int need, const Standing& standing) {
  const PackedStanding packed = Pack(standing, need);
  const std::span<Slot> places = SlotsOf(key);
  Slot* weakest = &places.front();
  int least_work = INT32_MAX;
  for (Slot& slot : places) {
    const Entry entry = slot.Read();
    const auto kept = std::bit_cast<PackedStanding>(entry.data);
    int work = kept.work;
    if (entry.key == key && entry.data != 0) {
      // The first proof of a bound stays, since later ones may lead through it.
      if (kept.Answer() != Standing::Answer::kOpen && kept.Covers(packed)) return false;
      if (packed.Covers(kept)) work = -1;
    }
    if (work < least_work) {
      least_work = work;
      weakest = &slot;
    }
    if (entry.data == 0) break;
  }
  weakest->Write({key, std::bit_cast<std::uint64_t>(packed)});
  return least_work == 0;
}

// The slots stay taken, or the entries behind them could not be found.
void ProofTable::Erase(std::uint64_t key) {
  for (Slot& slot : SlotsOf(key)) {
    if (slot.Read().key == key) slot.Write({key + 1, std::bit_cast<std::uint64_t>(Pack({}, 0))});
  }
}

}  // namespace awari
