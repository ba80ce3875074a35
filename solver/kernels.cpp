#include "solver/kernels.h"

#include <algorithm>
#include <bit>

#include "awari/error.h"
#include "game/text.h"

// Vectors of SVE have no size at compile time, so they cannot fill an array; such processors run
// the NEON code. SSSE3 adds nothing to SSE4 but a longer build.
#define HWY_DISABLED_TARGETS (HWY_SVE | HWY_SVE2 | HWY_SVE_256 | HWY_SVE2_128 | HWY_SSSE3)
#define HWY_COMPILE_ALL_ATTAINABLE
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

// Rows lie far apart, where the processor's own prefetcher does not look, so each loop over rows
// asks for the next row while it works on this one.
HWY_INLINE const Cell* NextRow(std::span<const Source> sources, std::size_t index) {
  return sources[std::min(index + 1, sources.size() - 1)].row;
}

template <bool kKeepLarger>
HWY_INLINE void CombineLine(const Cell* from, Cell* to) {
  for (std::size_t at = 0; at < kLanes; at += kWidth) {
    const Vector cells = hn::LoadU(kWide, from + at);
    hn::StoreU(kKeepLarger ? hn::Max(cells, hn::LoadU(kWide, to + at)) : cells, kWide, to + at);
  }
}

template <bool kKeepLarger>
void CombineRows(std::span<const Source> sources, std::size_t column, std::size_t width,
                 Rows tile) {
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const Cell* from = sources[index].row + column;
    const Cell* next = NextRow(sources, index) + column;
    Cell* to = tile[sources[index].lane];
    for (std::size_t at = 0; at < width; at += kLanes) {
      __builtin_prefetch(next + at);
      CombineLine<kKeepLarger>(from + at, to + at);
    }
  }
}

void MaxLines(std::span<const RowMove> moves, const Cell* lines, Cell* block) {
  for (const RowMove& move : moves) {
    CombineLine<true>(lines + move.to * kLanes, block + move.lane * kLanes);
  }
}

void Copy(Rows from, Rows to, std::size_t rows, std::size_t width) {
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t at = 0; at < width; at += kLanes) {
      CombineLine<false>(from[row] + at, to[row] + at);
    }
  }
}

// Bit i says whether the lines differ in byte i.
HWY_INLINE std::uint64_t DifferingBytes(const Cell* a, const Cell* b) {
  std::uint64_t differences = 0;
  for (std::size_t at = 0; at < kLanes; at += kWidth) {
    std::uint64_t bits = 0;
    hn::StoreMaskBits(kWide, hn::Ne(hn::LoadU(kWide, a + at), hn::LoadU(kWide, b + at)),
                      reinterpret_cast<std::uint8_t*>(&bits));
    differences |= bits << at;
  }
  return differences;
}

std::size_t FindDifferences(Rows a, Rows b, std::size_t rows, std::size_t columns,
                            Difference* found) {
  std::size_t count = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    for (std::size_t at = 0; at < columns; at += kLanes) {
      for (std::uint64_t bits = DifferingBytes(a[row] + at, b[row] + at); bits != 0;
           bits &= bits - 1) {
        const std::size_t column = at + std::countr_zero(bits);
        if (column >= columns) break;
        found[count++] = {static_cast<std::uint16_t>(row), static_cast<std::uint16_t>(column)};
      }
    }
  }
  return count;
}

#if HWY_TARGET == HWY_SCALAR  // a vector of one lane has nothing to shuffle

void MaxShuffled(std::span<const Source> sources, std::span<const ShuffleStep> steps, Rows tile) {
  for (const Source& source : sources) {
    for (const ShuffleStep& step : steps) {
      for (std::size_t lane = 0; lane < step.picks.size(); ++lane) {
        if (step.picks[lane] == ShuffleStep::kNothing) continue;
        Cell& to = tile[source.lane][step.column + lane];
        to = std::max(to, source.row[step.windows[lane / ShuffleStep::kWindow] + step.picks[lane]]);
      }
    }
  }
}

void SubtractTransposed(Cell minuend, Rows from, Rows to) {
  for (std::size_t row = 0; row < kLanes; ++row) {
    for (std::size_t column = 0; column < kLanes; ++column) {
      to[column][row] = static_cast<Cell>(minuend - from[row][column]);
    }
  }
}

#else

// Byte shuffles work within blocks of 16 bytes on every instruction set.
constexpr std::size_t kBlock = 16;

// A vector whose blocks come from address(first), address(first + 1), …
template <class Tag, class Address>
HWY_INLINE hn::Vec<Tag> LoadBlocks(Tag tag, std::size_t first, const Address& address) {
  if constexpr (hn::MaxLanes(Tag()) == kBlock) {
    return hn::LoadU(tag, address(first));
  } else {
    constexpr hn::Half<Tag> kHalf;
    return hn::Combine(tag, LoadBlocks(kHalf, first + hn::MaxLanes(kHalf) / kBlock, address),
                       LoadBlocks(kHalf, first, address));
  }
}

void MaxShuffled(std::span<const Source> sources, std::span<const ShuffleStep> steps, Rows tile) {
  constexpr hn::CappedTag<Cell, 2 * kBlock> kStep;
  for (std::size_t index = 0; index < sources.size(); ++index) {
    const Cell* from = sources[index].row;
    const Cell* next = NextRow(sources, index);
    Cell* row = tile[sources[index].lane];
    for (const ShuffleStep& step : steps) {
      const std::array<std::uint32_t, 2> windows = step.windows;
      Cell* to = row + step.column;
      __builtin_prefetch(next + windows[1]);
      for (std::size_t at = 0; at < 2 * kBlock; at += hn::MaxLanes(kStep)) {
        const auto cells =
            LoadBlocks(kStep, at / kBlock, [&](std::size_t side) { return from + windows[side]; });
        const auto picked = hn::TableLookupBytesOr0(cells, hn::LoadU(kStep, &step.picks[at]));
        hn::StoreU(hn::Max(picked, hn::LoadU(kStep, to + at)), kStep, to + at);
      }
    }
  }
}

// Four rounds of interleaving transpose a square of 16 in each block. Loading the blocks of a
// vector from rows 16 apart makes every result a whole stretch of one column.
void SubtractTransposed(Cell minuend, Rows from, Rows to) {
  const Vector minuends = hn::Set(kWide, minuend);
  for (std::size_t column = 0; column < kLanes; column += kBlock) {
    for (std::size_t row = 0; row < kLanes; row += kWidth) {
      Vector square[kBlock];
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kBlock; ++i) {
        square[i] = LoadBlocks(
            kWide, 0, [&](std::size_t block) { return from[row + block * kBlock + i] + column; });
      }
#pragma GCC unroll 4
      for (int round = 0; round < 4; ++round) {
        Vector mixed[kBlock];
#pragma GCC unroll 8
        for (std::size_t i = 0; i < kBlock / 2; ++i) {
          mixed[2 * i] = hn::InterleaveLower(kWide, square[i], square[i + kBlock / 2]);
          mixed[2 * i + 1] = hn::InterleaveUpper(kWide, square[i], square[i + kBlock / 2]);
        }
#pragma GCC unroll 16
        for (std::size_t i = 0; i < kBlock; ++i) square[i] = mixed[i];
      }
#pragma GCC unroll 16
      for (std::size_t i = 0; i < kBlock; ++i) {
        hn::StoreU(hn::Sub(minuends, square[i]), kWide, to[column + i] + row);
      }
    }
  }
}

#endif

}  // namespace

const Kernels* Table() {
  static constexpr Kernels kKernels{CombineRows<false>, CombineRows<true>,  MaxShuffled,
                                    MaxLines,           SubtractTransposed, Copy,
                                    FindDifferences};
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
