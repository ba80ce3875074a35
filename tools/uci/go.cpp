#include "uci/go.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <map>
#include <utility>

#include "game/notation.h"
#include "game/text.h"

namespace awari {
namespace {

using std::chrono::milliseconds;

constexpr std::array<std::string_view, 9> kNumericLimits = {
    "movetime", "depth", "nodes", "mate", "wtime", "btime", "winc", "binc", "movestogo"};
constexpr double kLargestLimit = 1e12;  // 31 years, which the clock can hold

constexpr milliseconds kUsualMoveTime{1000};
constexpr milliseconds kTimeToAnswer{30};  // kept back for the pipe and the other program
constexpr int kUsualMovesToGo = 25;        // about as many as it takes to reach the tables

// Scripts send times with fractions, and a clock that has run out as a negative one.
std::optional<std::int64_t> ReadLimit(std::string_view word) {
  double number = 0;
  const auto [end, error] = std::from_chars(word.data(), word.data() + word.size(), number);
  if (error != std::errc() || end != word.data() + word.size() || std::isnan(number)) return {};
  return static_cast<std::int64_t>(std::clamp(number, 0.0, kLargestLimit));
}

bool NamesPits(std::string_view word) {
  return std::ranges::all_of(word, [](char c) { return PitOfLetter(c) || c == ','; });
}

void KeepToMoves(std::span<const std::string_view> words, const Game& game, Go& go) {
  PitSet pits;
  for (const std::string_view word : words) {
    for (const char letter : word) {
      const std::optional<int> pit = PitOfLetter(letter);
      if (!pit) continue;
      const std::optional<std::string> refusal = game.WhyIllegal(*pit);
      if (refusal && go.complaints.size() < kRowPits)
        go.complaints.push_back("searchmoves: " + *refusal);
      pits[*pit] = !refusal;
    }
  }
  if (pits.any()) {
    go.pits = pits;
  } else {
    go.complaints.emplace_back("searchmoves names no legal move, so all are searched.");
  }
}

void KeepToClock(milliseconds left, milliseconds increment, std::int64_t moves_to_go, Go& go) {
  const milliseconds usable = std::max(left - kTimeToAnswer, milliseconds(0));
  const milliseconds share =
      std::min(usable / std::max<std::int64_t>(moves_to_go, 1) + increment * 3 / 4, usable * 3 / 4);
  go.time = std::min(go.time.value_or(share), share);
  go.on_clock = true;
  go.overtime = std::min(go.overtime, usable / 4);
}

}  // namespace

Go ParseGo(std::span<const std::string_view> words, const Game& game) {
  Go go;
  std::map<std::string, std::int64_t, std::less<>> numbers;
  std::optional<std::string_view> stray;
  for (auto word = words.begin(); word != words.end();) {
    const std::string_view written = *word++;
    const std::string name = LowerCase(written);
    const auto number = word == words.end() ? std::nullopt : ReadLimit(*word);
    if (name == "infinite" || name == "ponder") {
      (name == "infinite" ? go.infinite : go.ponder) = true;
    } else if (name == "searchmoves") {
      const auto end = std::find_if_not(word, words.end(), NamesPits);
      KeepToMoves({std::exchange(word, end), end}, game, go);
    } else if (number && std::ranges::count(kNumericLimits, name) > 0) {
      numbers[name] = *number;
      ++word;
    } else if (!stray) {
      stray = written;
    }
  }
  if (stray) {
    go.complaints.push_back(
        fmt::format("go passed over {}. It takes searchmoves, infinite, ponder, and a number after "
                    "movetime, depth, nodes, mate or a clock.",
                    Quoted(*stray)));
  }
  const auto number = [&](std::string_view name) -> std::optional<std::int64_t> {
    const auto found = numbers.find(name);
    return found == numbers.end() ? std::nullopt : std::optional(found->second);
  };

  std::optional<std::int64_t> depth = number("depth");
  go.nodes = number("nodes");
  if (const auto time = number("movetime")) go.time = milliseconds(*time);
  const bool south = game.Current().side == Side::kSouth;
  if (const auto left = number(south ? "wtime" : "btime")) {
    KeepToClock(milliseconds(*left), milliseconds(number(south ? "winc" : "binc").value_or(0)),
                number("movestogo").value_or(kUsualMovesToGo), go);
  }
  if (!go.time && !depth && !go.nodes && !go.infinite) go.time = kUsualMoveTime;
  // The game has no mate. What comes nearest is to look that many moves ahead.
  if (const auto moves = number("mate")) depth = std::min(depth.value_or(2 * *moves), 2 * *moves);
  if (depth) go.depth = std::min<std::int64_t>(*depth, INT32_MAX);
  return go;
}

}  // namespace awari
