#include "engine/selection/move_selector.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "engine/search/move_order.h"
#include "probe/root/forcing.h"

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

MoveSelector::MoveSelector(const Tablebase& tables, const Situation& situation,
                           const Ranking& proved)
    : tables_(tables),
      situation_(situation),
      proved_(proved),
      has_own_table_(tables.Has(situation.board.Stones())) {}

bool MoveSelector::NeedsProofs() const {
  if (InTables() || proved_.moves.size() < 2 || (proved_.bounds.Exact() && proved_.progress))
    return false;
  return has_own_table_ || Lead() == -proved_.bounds.lower;
}

Bounds MoveSelector::BoundsOf(const Move& move) const {
  const auto pit_of = [](const RankedMove& ranked) { return ranked.move.pit; };
  return std::ranges::find(proved_.moves, move.pit, pit_of)->bounds;
}

std::vector<Guess> MoveSelector::FirstGuesses() const {
  std::vector<Guess> guesses;
  for (const auto& [move, bounds] : proved_.moves) {
    guesses.push_back({move, LookedUp(move) ? bounds.estimate * kCentistones
                                            : ClampTo(bounds, GuessMove(FittedWeights(), move))});
  }
  // Stable, so that ties go to the better lower bound.
  std::ranges::stable_sort(guesses, std::greater(), &Guess::centistones);
  return guesses;
}

std::vector<Guess> MoveSelector::FirstGuesses(const RootOptions& probe) const {
  std::vector<Guess> guesses = FirstGuesses();
  if (tables_.GetRules() == Rules::kOware && has_own_table_ && probe.find_best &&
      !proved_.bounds.Exact()) {
    PreferProgress(guesses, probe.budget);
  }
  return guesses;
}

// An estimate above 0 slips away in a circle just as a value does.
void MoveSelector::PreferProgress(std::vector<Guess>& guesses, const Budget& budget) const {
  const int best = guesses.front().centistones;
  if (best <= 0) return;
  std::vector<Board> starts;
  for (auto guess = guesses.begin(); guess != guesses.end() && guess->centistones == best;
       ++guess) {
    if (guess->move.captured > 0) return BringToFront(guesses.begin(), guess);
    starts.push_back(guess->move.next);
  }
  if (starts.size() == 1) return;
  const RepetitionSet repetitions(situation_.board, situation_.history);
  Budget boards = budget.AtMost(kBoardsForEstimates);
  ForcingSearch search(tables_, repetitions, boards, ForcingSearch::Attacker::kRootPlayer,
                       ForcingSearch::Values::kEstimates);
  const ForcingSearch::Way way = search.Nearest(best / kCentistones, starts);
  if (way.verdict == ForcingSearch::Verdict::kForced) {
    BringToFront(guesses.begin(), guesses.begin() + static_cast<std::ptrdiff_t>(way.start));
  }
}

// Whether the move keeps the target and, if the target needs it, makes progress.
bool MoveSelector::Secures(const Move& move, int target) const {
  if (BoundsOf(move).lower < target) return false;
  // With a history a move's bound allows for every repetition, so any way will do. The shortest is
  // still taken where there is nothing more to play for.
  const bool any_way = !situation_.history.empty() && (!InTables() || Lead() == -target);
  return any_way || (proved_.progress && move.pit == proved_.moves.front().move.pit) ||
         move.captured > 0 || target <= CircleValue(tables_.GetRules(), situation_.board.Stones());
}

PitSet MoveSelector::Allowed() const {
  const Bounds bounds = proved_.bounds;
  if (bounds.Exact() && proved_.progress && !proved_.moves.empty()) {
    return PitSet().set(proved_.moves.front().move.pit);
  }
  PitSet allowed = kAllPits;
  // Keeps only the moves that pass, unless none does.
  const auto insist = [&](const auto& test) {
    PitSet passing;
    for (const auto& [move, worth] : proved_.moves) {
      passing[move.pit] = allowed[move.pit] && test(move, worth);
    }
    if (passing.any()) allowed = passing;
    return passing.any();
  };
  insist([&](const Move&, Bounds worth) { return worth.upper >= bounds.lower; });

  if (const auto goal = bounds.Exact() ? bounds.lower : WorthKeeping(bounds.lower)) {
    // Failing that, the way to progress was not found; and failing this, a missing table hides it.
    if (!insist([&](const Move& move, Bounds) { return Secures(move, *goal); }) &&
        !insist([&](const Move&, Bounds worth) { return worth.lower >= *goal; })) {
      insist([&](const Move& move, Bounds) { return !LookedUp(move); });
    }
  }
  // What the tables promise, and the history left no time to prove, is not thrown away either.
  const std::optional<int> promise = std::ranges::max(proved_.promises);
  if (const auto hope = promise > bounds.lower ? WorthKeeping(*promise) : std::nullopt) {
    insist([&](const Move& move, Bounds worth) {
      return worth.lower >= *hope || proved_.promises[move.pit] >= hope;
    });
  }
  return allowed;
}

Analysis MoveSelector::Conclude(const Guesses& guesses) const {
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
  // Of equal guesses where a smaller table is missing, the move with more room to be better comes
  // first.
  std::ranges::stable_sort(order, std::greater(), [&](const Guess& guess) {
    return std::pair(guess.centistones,
                     InTables() || !has_own_table_ ? 0 : BoundsOf(guess.move).upper);
  });

  const PitSet allowed = Allowed();
  const auto is_allowed = [&](const Guess& guess) { return allowed[guess.move.pit]; };
  auto chosen = std::ranges::find_if(order, is_allowed);
  // A proved lower bound is collected, unless the guesses promise more.
  const int lower = proved_.bounds.lower;
  if (NearestStone(chosen->centistones) <= lower) {
    const auto sure = std::find_if(chosen, order.end(), [&](const Guess& guess) {
      return is_allowed(guess) && Secures(guess.move, lower);
    });
    if (proved_.progress && sure != order.end()) chosen = sure;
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
    if (!has_own_table_ || !LookedUp(guess->move)) {
      ranked->bounds.estimate = static_cast<std::int8_t>(NearestStone(guess->centistones));
    }
    best_estimate = std::max<int>(best_estimate, ranked->bounds.estimate);
    BringToFront(analysis.moves.begin(), ranked);
  }
  if (!has_own_table_) analysis.bounds.estimate = static_cast<std::int8_t>(best_estimate);
  return analysis;
}

}  // namespace awari
