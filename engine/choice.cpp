#include "engine/choice.h"

#include <algorithm>
#include <cmath>

#include "engine/move_order.h"
#include "probe/root_forcing.h"

namespace awari {
namespace {

// A way along the estimates proves nothing, so it is not worth a long search.
constexpr std::size_t kBoardsForEstimates = std::size_t{1} << 14;

int NearestStone(int centistones) {
  return static_cast<int>(std::lround(static_cast<double>(centistones) / kCentistones));
}

int ClampTo(Bounds bounds, int centistones) {
  return std::clamp(centistones, bounds.lower * kCentistones, bounds.upper * kCentistones);
}

template <typename Iterator>
void BringToFront(Iterator front, Iterator chosen) {
  std::rotate(front, chosen, std::next(chosen));
}

}  // namespace

Choice::Choice(const Tablebase& tables, const Situation& situation, const RootOptions& options)
    : tables_(tables),
      situation_(situation),
      options_(options),
      oware_(tables.GetRules() == Rules::kOware),
      in_tables_(tables.Has(situation.board.Stones())) {
  // Most lower bounds of oware are not worth collecting, and then the way to them is not sought.
  if (oware_ && in_tables_ && options.find_best) {
    RootOptions bounds_only = options;
    bounds_only.find_best = false;
    proved_ = ProbeRoot(tables, situation.board, situation.history, bounds_only);
    if (!proved_.bounds.Exact() && Lead() + proved_.bounds.lower < 0) return;
  }
  proved_ = ProbeRoot(tables, situation.board, situation.history, options);
}

Bounds Choice::BoundsOf(const Move& move) const {
  const auto pit_of = [](const RankedMove& ranked) { return ranked.move.pit; };
  return std::ranges::find(proved_.moves, move.pit, pit_of)->bounds;
}

std::vector<Guess> Choice::FirstGuesses() const {
  std::vector<Guess> guesses;
  for (const auto& [move, bounds] : proved_.moves) {
    const bool looked_up = !proved_.missing || tables_.Has(move.next.Stones());
    guesses.push_back({move, looked_up ? bounds.estimate * kCentistones
                                       : ClampTo(bounds, GuessMove(FittedWeights(), move))});
  }
  // Stable, so that ties go to the better lower bound.
  std::ranges::stable_sort(guesses, std::greater(), &Guess::centistones);
  if (oware_ && in_tables_ && options_.find_best && !proved_.bounds.Exact())
    PreferProgress(guesses);
  return guesses;
}

// An estimate above 0 slips away in a circle just as a value does.
void Choice::PreferProgress(std::vector<Guess>& guesses) const {
  const int best = guesses.front().centistones;
  if (best <= 0) return;
  std::vector<Board> starts;
  for (auto guess = guesses.begin(); guess != guesses.end() && guess->centistones == best;
       ++guess) {
    if (guess->move.captured > 0) return BringToFront(guesses.begin(), guess);
    starts.push_back(guess->move.next);
  }
  if (starts.size() == 1) return;
  const Endings endings(situation_.board, situation_.history);
  ForcingBudget budget{options_.deadline, kBoardsForEstimates};
  ForcingSearch search(tables_, endings, budget, ForcingSearch::Attacker::kRootPlayer,
                       ForcingSearch::Values::kEstimates);
  const ForcingSearch::Way way = search.Nearest(best / kCentistones, starts);
  if (way.verdict == ForcingSearch::Verdict::kForced) {
    BringToFront(guesses.begin(), guesses.begin() + static_cast<std::ptrdiff_t>(way.start));
  }
}

// Whether the move keeps the target and, if the target needs it, makes progress.
bool Choice::Secures(const Move& move, int target) const {
  return BoundsOf(move).lower >= target &&
         (move.pit == proved_.moves.front().move.pit || move.captured > 0 ||
          target <= CircleValue(tables_.GetRules(), situation_.board.Stones()));
}

bool Choice::Forbids(const Move& move) const {
  if (proved_.bounds.Exact()) return move.pit != proved_.moves.front().move.pit;
  const int winning = 1 - Lead();
  return oware_ && proved_.progress && proved_.bounds.lower >= winning && !Secures(move, winning);
}

Analysis Choice::Conclude(const Guesses& guesses) const {
  Analysis analysis{proved_};
  analysis.depth = guesses.depth;
  analysis.nodes = guesses.nodes;
  if (guesses.moves.empty()) {
    analysis.centistones = proved_.bounds.estimate * kCentistones;
    return analysis;
  }

  std::vector<Guess> order = guesses.moves;
  // A guess outside the proved bounds is known to be wrong.
  for (Guess& guess : order) guess.centistones = ClampTo(BoundsOf(guess.move), guess.centistones);
  std::ranges::stable_sort(order, std::greater(), &Guess::centistones);

  auto chosen =
      std::ranges::find_if(order, [&](const Guess& guess) { return !Forbids(guess.move); });
  const int lower = proved_.bounds.lower;
  if (proved_.progress && !proved_.bounds.Exact() && NearestStone(chosen->centistones) <= lower) {
    chosen =
        std::ranges::find_if(order, [&](const Guess& guess) { return Secures(guess.move, lower); });
  }
  BringToFront(order.begin(), chosen);
  analysis.centistones = ClampTo(proved_.bounds, order.front().centistones);
  analysis.line = {order.front().move.pit};
  analysis.progress = proved_.progress && Secures(order.front().move, lower);

  // Inside the tables a search only chooses; the estimates that are shown stay the tables' own.
  int best_estimate = lower;
  for (auto guess = order.rbegin(); guess != order.rend(); ++guess) {
    const auto ranked = std::ranges::find_if(
        analysis.moves, [&](const RankedMove& other) { return other.move.pit == guess->move.pit; });
    if (!in_tables_)
      ranked->bounds.estimate = static_cast<std::int8_t>(NearestStone(guess->centistones));
    best_estimate = std::max<int>(best_estimate, ranked->bounds.estimate);
    BringToFront(analysis.moves.begin(), ranked);
  }
  if (!in_tables_) analysis.bounds.estimate = static_cast<std::int8_t>(best_estimate);
  return analysis;
}

}  // namespace awari
