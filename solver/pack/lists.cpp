#include "pack/lists.h"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <tuple>

#include "db/packed/rank_encoder.h"

namespace awari {
namespace {

// The samples with one guess, by value plus kMaxStones.
struct ListCounts {
  Histogram exact{};
  Histogram by_exit{};
};

// `guessed` breaks ties, and orders the values that no sample has.
void OrderList(const ListCounts& counts, int guessed, std::span<std::int8_t> list) {
  const auto stones = static_cast<int>(list.size() / 2);
  Histogram served{};  // by rank 0, if that stood for the value
  for (std::uint64_t at_least = 0, at = served.size(); at-- > 0;) {
    at_least += counts.by_exit[at];
    served[at] = counts.exact[at] + at_least;
  }
  const auto merit = [&](std::uint64_t samples, int value) {
    return std::tuple(samples, -std::abs(value - guessed), -value);
  };
  std::iota(list.begin(), list.end(), -stones);
  std::ranges::iter_swap(list.begin(), std::ranges::max_element(list, {}, [&](int value) {
                           return merit(served[value + kMaxStones], value);
                         }));
  std::ranges::sort(list.subspan(1), std::greater(), [&](int value) {
    const std::uint64_t unserved = value < list[0] ? counts.by_exit[value + kMaxStones] : 0;
    return merit(counts.exact[value + kMaxStones] + unserved, value);
  });
}

}  // namespace

Ranker::Ranker(const Predictor& predictor) : ranks_(predictor.Lists() * kKeys) {
  for (std::size_t number = 0; number < predictor.Lists(); ++number) {
    const std::span list = predictor.List(static_cast<int>(number));
    for (std::int8_t rank = 0; const std::int8_t value : list) {
      ranks_[number * kKeys + KeyOf(value, false)] = rank;
      ranks_[number * kKeys + KeyOf(value, true)] = value >= list[0] ? std::int8_t{0} : rank;
      ++rank;
    }
  }
}

RankCodes FitLists(std::span<const BoardSample> samples, const Workers& workers,
                   Predictor& predictor) {
  constexpr std::size_t kTaskSamples = 16 << 10;
  std::vector<std::uint16_t> lists(samples.size());
  workers.ForPieces({0, samples.size()}, kTaskSamples, [&](Range some, int) {
    for (std::size_t at = some.first; at < some.end; ++at) {
      lists[at] = predictor.ListOf(predictor.Guess(Board::FromPits(samples[at].pits)));
    }
  });
  std::vector<ListCounts> counts(predictor.Lists());
  for (std::size_t at = 0; at < samples.size(); ++at) {
    auto& [exact, by_exit] = counts[lists[at]];
    ++(samples[at].exit_is_best ? by_exit : exact)[samples[at].value + kMaxStones];
  }
  for (std::size_t list = 0; list < counts.size(); ++list) {
    OrderList(counts[list], static_cast<int>(list) / Predictor::kListsAStone - predictor.stones,
              std::span(predictor.lists).subspan(list * predictor.Values(), predictor.Values()));
  }

  const Ranker ranker(predictor);
  const auto rank_of = [&](std::size_t at) {
    return ranker.RankOf(lists[at], Ranker::KeyOf(samples[at].value, samples[at].exit_is_best));
  };
  std::vector<std::uint64_t> pairs(RankCodes::Pairs(predictor.stones));
  for (std::size_t at = 0; at < samples.size(); at += 2) {
    ++pairs[RankCodes::PairOf(predictor.stones, rank_of(at), rank_of(at + 1))];
  }
  return FitRankCodes(predictor.stones, pairs);
}

}  // namespace awari
