#include "solver/kernels.h"

#include <algorithm>
#include <bit>
#include <cstring>

#include "awari/error.h"
#include "game/text.h"

// Vectors of SVE have no size at compile time, so they cannot fill an array; such processors run
// the NEON code. SSSE3 adds nothing to SSE4 but a longer build.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_SSSE3)
#define HWY_COMPILE_ALL_ATTAINABLE
#define HWY_WANT_AVX3_DL  // which can compress and expand bytes
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "solver/kernels.cpp"
#include <hwy/foreach_target.h>  // compiles the rest of this file once for each instruction set
#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace awari::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

using Wide = hn::CappedTag<Cell, kLanes>;
using Vector = hn::Vec<Wide>;
constexpr Wide kWide;
constexpr std::size_t kWidth = hn::MaxLanes(kWide);

HWY_INLINE LaneSet BitsOf(hn::Mask<Wide> mask) {
  LaneSet bits = 0;
  hn::StoreMaskBits(kWide, mask, reinterpret_cast<std::uint8_t*>(&bits));
  return bits;
}

HWY_INLINE Vector Negate(Vector cells) { return hn::Sub(hn::Zero(kWide), cells); }

HWY_INLINE void RaiseLine(const Cell* from, Cell* to) {
  for (std::size_t at = 0; at < kLanes; at += kWidth) {
    hn::StoreU(hn::Max(hn::LoadU(kWide, from + at), hn::LoadU(kWide, to + at)), kWide, to + at);
  }
}

#if HWY_TARGET == HWY_SCALAR  // a vector of one lane has nothing to shuffle

template <class Line, class Store>
HWY_INLINE void TransposeQuarter(const Line& line, std::size_t column, const Store& store) {
  for (std::size_t row = 0; row < kLanes; ++row) {
    for (std::size_t at = column; at < column + kQuarter; ++at) {
      store(at, row, hn::LoadU(kWide, line(row) + at));
    }
  }
}

HWY_INLINE Vector Expand(LaneSet lanes, const Cell* cells) {
  return hn::Set(kWide, (lanes & 1) != 0 ? *cells : kNoMove);
}

#else

// A vector whose quarters are quarter(first), quarter(first + 1), …
template <class Tag, class Quarter>
HWY_INLINE hn::Vec<Tag> Join(Tag tag, std::size_t first, const Quarter& quarter) {
  if constexpr (hn::MaxLanes(Tag()) == kQuarter) {
    return quarter(tag, first);
  } else {
    constexpr hn::Half<Tag> kHalf;
    return hn::Combine(tag, Join(kHalf, first + hn::MaxLanes(kHalf) / kQuarter, quarter),
                       Join(kHalf, first, quarter));
  }
}

// Calls store(column, first row, cells) for kQuarter columns of the block whose lines are line(0),
// line(1), … Four rounds of interleaving transpose a square in each quarter of a vector. Loading
// the quarters from lines 16 apart makes every result a whole stretch of one column.
template <class Line, class Store>
HWY_INLINE void TransposeQuarter(const Line& line, std::size_t column, const Store& store) {
  for (std::size_t row = 0; row < kLanes; row += kWidth) {
    Vector square[kQuarter];
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kQuarter; ++i) {
      square[i] = Join(kWide, 0, [&](auto tag, std::size_t quarter) {
        return hn::LoadU(tag, line(row + quarter * kQuarter + i) + column);
      });
    }
#pragma GCC unroll 4
    for (int round = 0; round < 4; ++round) {
      Vector mixed[kQuarter];
#pragma GCC unroll 8
      for (std::size_t i = 0; i < kQuarter / 2; ++i) {
        mixed[2 * i] = hn::InterleaveLower(kWide, square[i], square[i + kQuarter / 2]);
        mixed[2 * i + 1] = hn::InterleaveUpper(kWide, square[i], square[i + kQuarter / 2]);
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kQuarter; ++i) square[i] = mixed[i];
    }
#pragma GCC unroll 16
    for (std::size_t i = 0; i < kQuarter; ++i) store(column + i, row, square[i]);
  }
}

// Puts consecutive cells in those lanes, and kNoMove in the others.
HWY_INLINE Vector Expand(LaneSet lanes, const Cell* cells) {
#if HWY_ARCH_X86 && HWY_TARGET <= HWY_AVX3_DL
  return Vector{_mm512_maskz_expand_epi8(lanes, hn::LoadU(kWide, cells).raw)};
#else
  // For eight lanes, the index of the cell that each takes, or 0x80 for none.
  static constexpr auto kPicks = [] {
    std::array<std::uint64_t, 256> picks{};
    for (unsigned set = 0; set < picks.size(); ++set) {
      for (unsigned lane = 0, next = 0; lane < 8; ++lane) {
        picks[set] |= std::uint64_t{(set >> lane & 1) != 0 ? next++ : 0x80} << 8 * lane;
      }
    }
    return picks;
  }();
  return Join(kWide, 0, [&](auto tag, std::size_t quarter) {
    const auto low = static_cast<std::uint8_t>(lanes >> quarter * kQuarter);
    const auto high = static_cast<std::uint8_t>(lanes >> (quarter * kQuarter + 8));
    const hn::Repartition<std::uint64_t, decltype(tag)> words;
    const auto picks = hn::InterleaveLower(
        words, hn::Set(words, kPicks[low]),
        hn::Set(words, kPicks[high] + hwy::PopCount(low) * std::uint64_t{0x0101010101010101}));
    const Cell* first = cells + hwy::PopCount(lanes & FirstLanes(quarter * kQuarter));
    return hn::TableLookupBytesOr0(hn::LoadU(tag, first), hn::BitCast(tag, picks));
  });
#endif
}

#endif

void PlayMoves(std::span<const BlockOfMoves> blocks, Cell* panel) {
  // The lines of a block lie apart, where the processor's own prefetcher does not look.
  constexpr std::size_t kAhead = 2;
  const auto fetch = [&](std::size_t index, std::size_t first_lane, std::size_t end_lane) {
    const BlockOfMoves& block = blocks[std::min(index, blocks.size() - 1)];
    for (std::size_t lane = first_lane; lane < end_lane; ++lane) {
      __builtin_prefetch(block.rows->first[lane] + block.offset);
    }
  };
  alignas(kLanes) Cell lines[kLanes][kLanes];
  for (std::size_t index = 0; index < blocks.size(); ++index) {
    const auto [rows, offset, moves, quarters] = blocks[index];
    const Cell* const* first = rows->first.data();
    const Cell* keep = rows->keep.data();
    const std::size_t line_offset = offset;
    for (std::size_t column = 0; column < kLanes; column += kQuarter) {
      fetch(index + kAhead, column, column + kQuarter);
      if ((quarters >> column / kQuarter & 1) == 0) continue;
      TransposeQuarter([&](std::size_t lane) { return first[lane] + line_offset; }, column,
                       [&](std::size_t line, std::size_t lane, Vector cells) {
                         hn::Store(hn::And(cells, hn::Load(kWide, keep + lane)), kWide,
                                   &lines[line][lane]);
                       });
    }
    const auto next_moves = blocks[std::min(index + 1, blocks.size() - 1)].moves;
    for (const LineMove move : next_moves) __builtin_prefetch(panel + move.in_panel * kLanes, 1);
    for (const LineMove move : moves)
      RaiseLine(lines[move.in_block], panel + move.in_panel * kLanes);
  }
}

HWY_INLINE LaneSet FloorLanes(const Cell* floors, std::size_t line) {
  LaneSet lanes = 0;
  std::memcpy(&lanes, floors + line * sizeof lanes, sizeof lanes);
  return lanes;
}

std::size_t Settle(const BlockToSettle& to_settle, const BlockToSettle& to_fetch, Cell start,
                   Difference* differences) {
  // Copies, which the compiler knows that no store of a cell can change.
  const BlockToSettle block = to_settle;
  const BlockToSettle next = to_fetch;
  const auto [first, end] = block.lines_to_settle;
  alignas(kLanes) Cell lines[kLanes][kLanes];
  for (std::size_t line = first; line < end; ++line) {
    __builtin_prefetch(next.crossing + line * kLanes, 1);
    for (std::size_t at = 0; at < kLanes; at += kWidth) {
      hn::Store(hn::LoadU(kWide, block.crossing + line * kLanes + at), kWide, &lines[line][at]);
    }
  }
  std::size_t fetched = 0;
  const auto fetch_move = [&] {
    if (fetched == next.own_row_moves.size()) return;
    __builtin_prefetch(next.own_row_panel + next.own_row_moves[fetched++].in_panel * kLanes);
  };
  for (const LineMove move : block.own_row_moves) {
    fetch_move();
    RaiseLine(block.own_row_panel + move.in_panel * kLanes, lines[move.in_block]);
  }

  const Vector starts = hn::Set(kWide, start);
  const Cell* floor = block.floors + block.lines * sizeof(LaneSet);
  for (std::size_t line = 0; line < first; ++line)
    floor += hwy::PopCount(FloorLanes(block.floors, line));
  std::size_t count = 0;
  for (std::size_t line = first; line < end; ++line) {
    __builtin_prefetch(next.worths + line * kLanes, 1);
    __builtin_prefetch(next.floors + line * kLanes / 3);
    Cell* worths = block.worths + line * kLanes;
    const LaneSet floor_lanes = FloorLanes(block.floors, line);
    alignas(kLanes) Cell before[kLanes];
    LaneSet changed = 0;
    for (std::size_t at = 0; at < kLanes; at += kWidth) {
      const Vector old = hn::LoadU(kWide, worths + at);
      const Vector risen = hn::IfThenElseZero(hn::Gt(Negate(old), starts), Negate(old));
      const Vector floors = Expand(floor_lanes >> at, floor);
      floor += hwy::PopCount(floor_lanes >> at & FirstLanes(kWidth));
      const Vector worth =
          Negate(hn::Max(hn::Load(kWide, &lines[line][at]), hn::Max(risen, floors)));
      hn::StoreU(worth, kWide, worths + at);
      hn::Store(worth, kWide, &lines[line][at]);
      if (differences == nullptr) continue;
      hn::Store(old, kWide, before + at);
      changed |= BitsOf(hn::Ne(old, worth)) << at;
    }
    for (changed &= block.lanes; changed != 0; changed &= changed - 1) {
      const auto lane = static_cast<std::uint8_t>(std::countr_zero(changed));
      differences[count++] = {static_cast<std::uint8_t>(line), lane, before[lane]};
    }
  }
  while (fetched < next.own_row_moves.size()) fetch_move();
  if (block.transposed == nullptr) return count;
  const Cell* next_transposed = next.transposed != nullptr ? next.transposed : block.transposed;

  if (end - first < kLanes) {
    std::memcpy(lines, block.worths, block.lines * kLanes);
    std::fill(&lines[0][0] + block.lines * kLanes, &lines[0][0] + kBlockBytes, kNoMove);
  }
  for (std::size_t column = 0; column < kLanes; column += kQuarter) {
    TransposeQuarter([&](std::size_t line) { return lines[line]; }, column,
                     [&](std::size_t line, std::size_t lane, Vector cells) {
                       if (lane == 0) __builtin_prefetch(next_transposed + line * kLanes, 1);
                       hn::StoreU(cells, kWide, block.transposed + line * kLanes + lane);
                     });
  }
  return count;
}

// Where an exit is a floor. Taking one off turns kNoMove into the largest cell.
HWY_INLINE hn::Mask<Wide> IsFloor(Vector exits, Cell start) {
  return hn::Lt(hn::Sub(exits, hn::Set(kWide, 1)), hn::Set(kWide, start));
}

std::size_t MeasureFloors(const Cell* exits, std::size_t lines, Cell start) {
  std::size_t bytes = lines * sizeof(LaneSet);
  for (std::size_t at = 0; at < lines * kLanes; at += kWidth) {
    bytes += hn::CountTrue(kWide, IsFloor(hn::LoadU(kWide, exits + at), start));
  }
  return bytes;
}

void SplitExits(Cell* exits, std::size_t lines, Cell start, Cell* floors) {
  Cell packed[kBlockBytes + kLanes];
  std::size_t count = 0;
  for (std::size_t line = 0; line < lines; ++line, exits += kLanes) {
    LaneSet lanes = 0;
    for (std::size_t at = 0; at < kLanes; at += kWidth) {
      const Vector cells = hn::LoadU(kWide, exits + at);
      const auto is_floor = IsFloor(cells, start);
      lanes |= BitsOf(is_floor) << at;
      count += hn::CompressStore(cells, is_floor, kWide, packed + count);
      hn::StoreU(Negate(hn::Max(cells, hn::Set(kWide, start))), kWide, exits + at);
    }
    std::memcpy(floors + line * sizeof lanes, &lanes, sizeof lanes);
  }
  std::memcpy(floors + lines * sizeof(LaneSet), packed, count);
}

void GuessLine(const Predictor::Units& mover, const BandSums& opponents, std::int16_t* guesses) {
  constexpr hn::CappedTag<std::int16_t, kLanes> kWords;
  constexpr std::size_t kVectors = kLanes / hn::MaxLanes(kWords);
  hn::Vec<decltype(kWords)> sums[kVectors];
  for (auto& sum : sums) sum = hn::Zero(kWords);
  for (std::size_t plus = 0, minus = mover.size() / 2; minus < mover.size(); ++plus, ++minus) {
#pragma GCC unroll 8
    for (std::size_t at = 0; at < kVectors; ++at) {
      const auto unit = [&](std::size_t number) {
        return hn::Max(hn::Set(kWords, mover[number]),
                       hn::Load(kWords, &opponents[number][at * hn::MaxLanes(kWords)]));
      };
      sums[at] = hn::Add(sums[at], hn::Sub(unit(plus), unit(minus)));
    }
  }
  for (std::size_t at = 0; at < kVectors; ++at)
    hn::StoreU(sums[at], kWords, guesses + at * hn::MaxLanes(kWords));
}

}  // namespace

const Kernels* Table() {
  static constexpr Kernels kKernels{PlayMoves, Settle, MeasureFloors, SplitExits, GuessLine};
  return &kKernels;
}

}  // namespace awari::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace awari {
namespace {

HWY_EXPORT(Table);

// Highway's portable code is SCALAR or EMU128, by its version and the compiler. Users have one
// name.
std::string_view NameOf(std::int64_t target) {
  return target == HWY_EMU128 ? "SCALAR" : hwy::TargetName(target);
}

// Looks in Highway's dispatch table directly, which leaves its process-wide choice alone.
const Kernels& KernelsOf(std::int64_t target) {
  hwy::ChosenTarget chosen;
  chosen.Update(target);
  return *HWY_DISPATCH_TABLE(Table)[chosen.GetIndex()]();
}

}  // namespace

const Kernels& BestKernels() { return KernelsOf(hwy::SupportedAndGeneratedTargets().front()); }

std::vector<std::string> InstructionSets() {
  std::vector<std::string> names;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    names.emplace_back(NameOf(target));
  }
  return names;
}

const Kernels& KernelsFor(std::string_view name) {
  std::string known;
  for (const std::int64_t target : hwy::SupportedAndGeneratedTargets()) {
    const std::string_view candidate = NameOf(target);
    if (LowerCase(name) == LowerCase(candidate)) return KernelsOf(target);
    known += (known.empty() ? "" : ", ") + std::string(candidate);
  }
  throw Error(ErrorCode::kBadInput, "this processor has no instruction set " + Quoted(name) +
                                        ". Choose one of " + known + ".");
}

}  // namespace awari
#endif
