#include "uci/go.h"

#include <algorithm>
#include <array>
#include <map>
#include <string>

#include "awari/error.h"
#include "cli/quantities.h"
#include "game/text.h"

namespace awari {
namespace {

using std::chrono::milliseconds;

constexpr std::array<std::string_view, 8> kNumericLimits = {
    "movetime", "depth", "nodes", "wtime", "btime", "winc", "binc", "movestogo"};
constexpr std::uint64_t kLargestLimit = 1'000'000'000'000;  // 31 years, which the clock can hold

constexpr milliseconds kUsualMoveTime{1000};
constexpr milliseconds kTimeToAnswer{30};  // kept back for the pipe and the other program
constexpr int kUsualMovesToGo = 25;        // about as many as it takes to reach the tables

milliseconds ShareOfClock(milliseconds left, milliseconds increment, std::int64_t moves_to_go) {
  const milliseconds usable = std::max(left - kTimeToAnswer, milliseconds(0));
  return std::min(usable / std::max<std::int64_t>(moves_to_go, 1) + increment * 3 / 4,
                  usable * 3 / 4);
}

}  // namespace

Go ParseGo(std::span<const std::string_view> words, Side mover) {
  Go go;
  std::map<std::string, std::int64_t, std::less<>> numbers;
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::string name = LowerCase(words[at]);
    if (name == "infinite" || name == "ponder") {
      (name == "infinite" ? go.infinite : go.ponder) = true;
      continue;
    }
    if (std::ranges::find(kNumericLimits, name) == kNumericLimits.end()) {
      throw Error(ErrorCode::kBadInput,
                  "go has no limit " + Quoted(words[at]) +
                      ". Use movetime, depth, nodes, the clocks or infinite.");
    }
    if (++at == words.size()) throw Error(ErrorCode::kBadInput, "go " + name + " needs a number.");
    // A clock that has run out is sent as a negative time.
    const bool overdrawn = (name == "wtime" || name == "btime") && words[at].starts_with('-');
    const std::uint64_t number =
        ParseCount("go " + name, words[at].substr(overdrawn ? 1 : 0), 0, kLargestLimit);
    numbers[name] = overdrawn ? 0 : static_cast<std::int64_t>(number);
  }
  const auto number = [&](std::string_view name) -> std::optional<std::int64_t> {
    const auto found = numbers.find(name);
    return found == numbers.end() ? std::nullopt : std::optional(found->second);
  };

  if (const auto depth = number("depth")) go.depth = std::min<std::int64_t>(*depth, INT32_MAX);
  go.nodes = number("nodes");
  if (const auto time = number("movetime")) go.time = milliseconds(*time);
  const bool south = mover == Side::kSouth;
  if (const auto left = number(south ? "wtime" : "btime")) {
    const milliseconds increment(number(south ? "winc" : "binc").value_or(0));
    const milliseconds share =
        ShareOfClock(milliseconds(*left), increment, number("movestogo").value_or(kUsualMovesToGo));
    go.time = std::min(go.time.value_or(share), share);
  }
  if (!go.time && !go.depth && !go.nodes && !go.infinite) go.time = kUsualMoveTime;
  return go;
}

}  // namespace awari
