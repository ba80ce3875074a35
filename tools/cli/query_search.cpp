#include "cli/query_search.h"

#include <fmt/format.h>

#include <algorithm>

#include "awari/error.h"
#include "cli/output.h"
#include "cli/progress_line.h"
#include "cli/quantities.h"
#include "cli/shared_options.h"
#include "cli/signals.h"
#include "solver/runtime/machine.h"

namespace awari {
namespace {

// One query ends too soon to repay expanding more than the smallest tables.
constexpr std::uint64_t kResidentBytesForQuery = std::uint64_t{32} << 20;

// For the program, the estimates, and the small tables while they are solved and afterwards.
constexpr std::uint64_t kFixedQueryBytes = std::uint64_t{192} << 20;
constexpr std::uint64_t kLeastQueryBytes = std::uint64_t{256} << 20;
constexpr std::uint64_t kLeastProofBytes = std::uint64_t{16} << 20;

}  // namespace

QuerySearch::QuerySearch(const Arguments& arguments, bool batch)
    : options_{.search = {arguments.Time("time"), arguments.LargeCount("nodes")},
               .exact = arguments.Has("exact"),
               .best = !arguments.Has("values-only"),
               .line = arguments.Has("line")} {
  if (options_.line && !options_.best) {
    throw Error(ErrorCode::kBadInput, "--line needs the best moves. Leave out --values-only.");
  }
  if (!batch && !options_.search.time && !options_.SearchesInFull()) {
    options_.search.time = std::chrono::seconds(1);
  }
  const bool long_search = options_.exact || (batch && options_.SearchesInFull());
  for_tables_ = ChosenTableMemory(
      arguments, long_search ? kResidentBytesForSearch : (batch ? 0 : kResidentBytesForQuery));
  if (const std::uint64_t cap = ChosenMemoryCap(arguments); cap > 0 || options_.exact) {
    ShareOut(cap > 0 ? cap : std::max(AvailableMemory() / 4 * 3, kLeastQueryBytes),
             arguments.Has("cache"));
  }
  if (options_.exact && !batch) options_.search.stop = StopOnSignals();
}

// The tables get a quarter, unless --cache says otherwise, and the proofs the rest.
void QuerySearch::ShareOut(std::uint64_t cap, bool cache_is_named) {
  const std::uint64_t least =
      cache_is_named
          ? std::max(kLeastQueryBytes, kFixedQueryBytes + kLeastProofBytes + for_tables_.Total())
          : kLeastQueryBytes;
  if (cap < least) {
    throw Error(ErrorCode::kBadInput,
                fmt::format("{} of memory is too little for a search. Give --memory at least {}{}.",
                            FormatBytes(cap), FormatBytes(least),
                            cache_is_named ? ", or lower --cache" : ""));
  }
  const std::uint64_t spare = cap - kFixedQueryBytes;
  if (!cache_is_named) {
    for_tables_.resident_bytes = std::min(for_tables_.resident_bytes, spare / 8);
    for_tables_.cache_bytes = spare / 4 - for_tables_.resident_bytes;
  }
  options_.search.bytes = spare - for_tables_.Total();
}

Answer QuerySearch::Ask(Answerer& answerer, const Game& game) const {
  if (!options_.exact) return answerer.Ask(game, options_);
  ProgressLine progress;
  AnswerOptions options = options_;
  options.on_proof = [&](Bounds bounds, std::uint64_t nodes) {
    if (!progress.Due()) return;
    progress.Show(fmt::format("Proved between {} and {} so far, in {} and {:.1f} million nodes",
                              int{bounds.lower}, int{bounds.upper},
                              FormatSeconds(progress.Seconds()), static_cast<double>(nodes) / 1e6));
  };
  Answer answer = answerer.Ask(game, options);
  if (answer.bounds.Exact()) return answer;
  const bool limited = options.Timed() || options.search.nodes;
  progress.Say(
      Interrupted() ? "Interrupted before the value was proved."
      : limited && answer.rules != Rules::kOware
          ? "The limit came before the value was proved."
          : "The bounds do not meet. Under oware a value can depend on where play repeats.");
  return answer;
}

}  // namespace awari
