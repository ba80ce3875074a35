#include "probe/lookup/address.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>

namespace awari {

// A radix sort: comparing would take as long as all the decoding of a large batch.
void SortByPiece(std::vector<BatchRequest>& requests) {
  constexpr int kDigitBits = 8;
  constexpr std::size_t kDigits = 1 << kDigitBits;
  const auto piece = [](const BatchRequest& request) { return request.address.Piece(); };
  if (requests.size() < kDigits) {
    std::ranges::sort(requests, {}, piece);
    return;
  }
  std::uint64_t differing = 0;
  for (const BatchRequest& request : requests) differing |= piece(request) ^ piece(requests[0]);
  std::vector<BatchRequest> sorted(requests.size());
  while (differing != 0) {
    const int shift = std::countr_zero(differing);
    differing &= ~((kDigits - 1) << shift);
    const auto digit = [&](const BatchRequest& request) {
      return (piece(request) >> shift) % kDigits;
    };
    std::array<std::size_t, kDigits> next{};
    for (const BatchRequest& request : requests) ++next[digit(request)];
    std::exclusive_scan(next.begin(), next.end(), next.begin(), std::size_t{0});
    for (const BatchRequest& request : requests) sorted[next[digit(request)]++] = request;
    requests.swap(sorted);
  }
}

}  // namespace awari
