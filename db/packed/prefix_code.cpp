#include "db/packed/prefix_code.h"

#include <algorithm>
#include <numeric>

namespace awari {

bool PrefixCode::AreLengths(std::span<const std::uint8_t> lengths) {
  std::uint64_t taken = 0;  // of the longest codes
  for (const int length : lengths) {
    if (length < 1 || length > kLongest) return false;
    taken += std::uint64_t{1} << (kLongest - length);
  }
  return taken <= std::uint64_t{1} << kLongest;
}

PrefixCode::PrefixCode(std::span<const std::uint8_t> lengths) : symbols_(lengths.size()) {
  for (const int length : lengths) ++counts_[length];
  std::array<std::uint32_t, kLongest + 1> next{};
  std::exclusive_scan(counts_.begin(), counts_.end(), next.begin(), 0U);
  for (std::uint16_t symbol = 0; const int length : lengths) symbols_[next[length]++] = symbol++;

  ForEach([&](std::uint16_t symbol, std::uint64_t code, std::size_t length) {
    if (length > kTableBits) return;
    std::fill_n(&firsts_[code << (kTableBits - length)], 1 << (kTableBits - length),
                Decoded{symbol, static_cast<std::uint16_t>(length)});
  });
  for (std::size_t index = 0; index < runs_.size(); ++index) {
    for (Run& run = runs_[index];; ++run.symbols) {
      const int length = firsts_[(index << run.bits) % firsts_.size()].length;
      if (length == 0 || run.bits + length > kTableBits) break;
      run.bits += length;
    }
  }
}

std::optional<std::uint16_t> PrefixCode::ReadOne(BitReader& bits) const {
  const std::uint64_t window = bits.Window();
  if (const Decoded first = firsts_[TableIndex(window)]; first.length != 0) {
    bits.Skip(first.length);
    return first.symbol;
  }
  std::uint64_t first_code = 0;
  for (std::size_t length = 1, before = 0; length <= kLongest; ++length) {
    const std::uint64_t place = (window >> (64 - length)) - first_code;
    if (place < counts_[length]) {
      bits.Skip(length);
      return symbols_[before + place];
    }
    before += counts_[length];
    first_code = 2 * (first_code + counts_[length]);
  }
  return std::nullopt;
}

// A code that is too long for the table holds up the lookups after it, which then change nothing.
// So they need no branch but the one at the end of a window.
bool PrefixCode::Read(BitReader& bits, std::span<std::uint16_t> symbols) const {
  for (std::size_t done = 0; done < symbols.size();) {
    if (symbols.size() - done >= kLookupsAWindow) {
      std::uint64_t window = bits.Window();
      std::size_t used = 0;
      Decoded decoded;
      for (int lookup = 0; lookup < kLookupsAWindow; ++lookup) {
        decoded = firsts_[TableIndex(window)];
        symbols[done] = decoded.symbol;
        done += decoded.length != 0 ? 1 : 0;
        window <<= decoded.length;
        used += decoded.length;
      }
      bits.Skip(used);
      if (decoded.length != 0) continue;
    }
    const std::optional<std::uint16_t> symbol = ReadOne(bits);
    if (!symbol) return false;
    symbols[done++] = *symbol;
  }
  return true;
}

bool PrefixCode::Skip(BitReader& bits, std::size_t symbols) const {
  while (symbols > 0) {
    std::uint64_t window = bits.Window();
    std::size_t used = 0;
    bool whole = true;
    for (int lookup = 0; lookup < kLookupsAWindow; ++lookup) {
      const Run run = runs_[TableIndex(window)];
      whole = run.symbols - std::size_t{1} < symbols;
      if (!whole) break;
      symbols -= run.symbols;
      window <<= run.bits;
      used += run.bits;
    }
    bits.Skip(used);
    if (whole || symbols == 0) continue;
    if (!ReadOne(bits)) return false;
    --symbols;
  }
  return true;
}

}  // namespace awari
