#include "probe/root/root.h"

#include <algorithm>
#include <cstdlib>
#include <tuple>

#include "probe/root/forcing.h"
#include "probe/root/repetition.h"

namespace awari {
namespace {

// For the bounds of moves that will not be played, which are worth little time.
constexpr std::uint64_t kBoardsForLesserMoves = 1 << 15;

// The work of one call. Each move starts with the bounds that the history cannot touch, and the
// searches then narrow them towards what the tables promise.
class RootProbe {
 public:
  RootProbe(const Tablebase& tables, const Board& board, History history,
            const RootOptions& options)
      : tables_(tables),
        rules_(tables.GetRules()),
        board_(board),
        options_(options),
        circle_(CircleValue(rules_, board.Stones())),
        repetitions_(board, history),
        budget_(ForcingSearch::InBoards(options.budget)),
        ours_(tables, repetitions_, budget_, ForcingSearch::Attacker::kRootPlayer),
        theirs_(tables, repetitions_, budget_, ForcingSearch::Attacker::kOpponent) {}

  Ranking Rank() {
    for (const Move& move : LegalMoves(rules_, board_)) {
      if (options_.pits[move.pit]) choices_.push_back(Weigh(move));
    }
    if (choices_.empty()) return {.bounds = Bounds::Exactly(ValueWithoutMoves(board_))};
    if (missing_) InferFromOwnEntry();
    std::ranges::stable_sort(choices_, std::greater(), Merit);

    ProveBestLower();
    for (Choice& choice : choices_) {
      if (choice.upper > BestLower()) ProveUpper(choice);
    }
    if (options_.find_best && BestLower() <= circle_) Resist();
    if (options_.measure_distance) MeasureDistance();
    if (options_.prove_every_move) {
      budget_ = budget_.AtMost(kBoardsForLesserMoves);
      for (Choice& choice : choices_) {
        ProveLower(choice);
        ProveUpper(choice);
      }
    }
    return Report();
  }

 private:
  using Verdict = ForcingSearch::Verdict;

  struct Choice {
    Move move;
    Bounds promise;             // what the tables say, or the rules if the move ends the game
    bool open;                  // the move is quiet and play goes on, so the history still matters
    int lower = promise.lower;  // proved
    int upper = promise.upper;
    int hope = promise.lower;  // not refuted
    bool lacks_table = false;

    Bounds Proved() const { return WithLimits(promise, lower, upper); }
  };

  // Some moves, with their next boards as a ForcingSearch takes them.
  struct Selection {
    std::vector<Choice*> choices;
    std::vector<Board> boards;
  };

  static std::tuple<int, int, int, int> Merit(const Choice& choice) {
    return {choice.lower, choice.Proved().estimate, choice.upper, choice.move.captured};
  }

  Choice Weigh(const Move& move) {
    const auto settled = [&](Bounds next) {
      return Choice{move, Bounds::OfMove(move.captured, next), false};
    };
    if (repetitions_.Contains({move.next, false})) {
      return settled(Bounds::Exactly(RepetitionValue(rules_, move.next)));
    }
    if (LegalMoves(rules_, move.next).empty()) {
      return settled(Bounds::Exactly(ValueWithoutMoves(move.next)));
    }
    const int stones = move.next.Stones();
    const auto [next, missing] = tables_.Find(move.next);
    missing_ = std::max(missing_, missing);
    Choice choice = settled(next.value_or(Bounds::Of(-stones, stones, 0)));
    choice.lacks_table = missing.has_value();
    if (move.captured == 0) {
      choice.open = true;
      choice.lower = ours_.Unhindered(choice.promise.lower);
      choice.upper = -theirs_.Unhindered(-choice.promise.upper);
    }
    return choice;
  }

  // The board's own table may be there although that of a capture is not. No capture is worth more
  // than the board's entry, and if none of the other moves accounts for that entry, one of these
  // does. Both hold with any history, since a capture clears it.
  void InferFromOwnEntry() {
    own_entry_ = tables_.Probe(board_);
    if (!own_entry_) return;
    bool accounted_for = options_.pits != kAllPits;
    std::vector<Choice*> candidates;
    for (Choice& choice : choices_) {
      if (choice.lacks_table && !choice.open) {
        choice.upper = std::min<int>(choice.upper, own_entry_->upper);
        if (choice.upper >= own_entry_->lower) candidates.push_back(&choice);
      } else {
        const std::optional<Bounds> next = tables_.Probe(choice.move.next);
        const Bounds worth = next ? Bounds::OfMove(choice.move.captured, *next) : choice.promise;
        accounted_for |= choice.lacks_table || worth.lower >= own_entry_->lower;
      }
    }
    if (accounted_for || candidates.empty()) return;
    hidden_lower_ = own_entry_->lower;
    if (candidates.size() == 1)
      candidates[0]->lower = std::max(candidates[0]->lower, *hidden_lower_);
  }

  int BestLower() const { return std::ranges::max(choices_, {}, &Choice::lower).lower; }
  int BestUpper() const { return std::ranges::max(choices_, {}, &Choice::upper).upper; }

  template <typename Test>
  Selection SelectOpen(Test test) {
    Selection selection;
    for (Choice& choice : choices_) {
      if (!choice.open || !test(choice)) continue;
      selection.choices.push_back(&choice);
      selection.boards.push_back(choice.move.next);
    }
    return selection;
  }

  // Where a circle is worth nothing to either player, a target that one cannot force is one that
  // the other can deny. Under oware the circle may favour the attacker, and nothing follows.
  bool Denied(Verdict verdict) const {
    return verdict == Verdict::kImpossible && rules_ != Rules::kOware;
  }

  // The `least` target that is tried stands for all below it. One that a lesser vital target
  // follows leaves that half of the time.
  Deadline::Clock::time_point OvertimeFor(int target, int least) const {
    const auto tried_as = [&](int vital) { return std::max(vital, least); };
    if (std::ranges::count(options_.vital, target, tried_as) == 0) return {};
    const bool last = tried_as(std::ranges::min(options_.vital)) == target;
    return last ? overtime_ends_ : overtime_ends_ - options_.overtime / 2;
  }

  // Raises the best lower bound as far as it goes, by the move that gets there soonest.
  void ProveBestLower() {
    const int known = BestLower();
    const int least = std::max(options_.find_best ? known : known + 1, circle_ + 1);
    for (int target = board_.Stones(); target >= least; --target) {
      const auto at_once = std::ranges::find_if(
          choices_, [&](const Choice& choice) { return !choice.open && choice.lower >= target; });
      if (at_once != choices_.end()) {
        best_ = &*at_once;
        return;
      }
      const Selection hopeful =
          SelectOpen([&](const Choice& choice) { return choice.promise.lower >= target; });
      if (hopeful.choices.empty()) continue;
      // A way exists, and there is only one move that it can begin with.
      if (hopeful.choices.size() == 1 && target == known && !missing_) {
        best_ = hopeful.choices.front();
        return;
      }
      budget_.deadline.not_before = OvertimeFor(target, least);
      const ForcingSearch::Way way = ours_.Nearest(target, hopeful.boards);
      budget_.deadline.not_before = {};
      if (way.verdict == Verdict::kForced) {
        best_ = hopeful.choices[way.start];
        best_->lower = target;
        return;
      }
      for (Choice* choice : hopeful.choices) {
        if (way.verdict == Verdict::kImpossible) choice->hope = target - 1;
        if (Denied(way.verdict)) choice->upper = target - 1;
      }
    }
  }

  void ProveLower(Choice& choice) {
    for (int target = std::min<int>(choice.promise.lower, choice.upper); target > choice.lower;
         --target) {
      const Verdict verdict = ours_.Nearest(target, {&choice.move.next, 1}).verdict;
      if (verdict == Verdict::kForced) choice.lower = target;
      if (Denied(verdict)) choice.upper = target - 1;
    }
  }

  void ProveUpper(Choice& choice) {
    for (int limit = std::max<int>(choice.promise.upper, choice.lower); limit < choice.upper;
         ++limit) {
      const Verdict verdict = theirs_.Nearest(-limit, {&choice.move.next, 1}).verdict;
      if (verdict == Verdict::kForced) choice.upper = limit;
      if (Denied(verdict)) choice.lower = limit + 1;
    }
  }

  // The player needs no progress, so leaves the opponent as far from theirs as can be.
  void Resist() {
    const int value = BestLower();
    if (value != BestUpper() || -value <= circle_) return;
    const Selection keeping =
        SelectOpen([&](const Choice& choice) { return choice.lower == value; });
    if (!keeping.choices.empty()) best_ = keeping.choices[theirs_.Farthest(-value, keeping.boards)];
  }

  void MeasureDistance() {
    const int value = BestLower();
    if (value != BestUpper() || value == 0 || options_.pits != kAllPits) return;
    ForcingSearch& ahead = value > 0 ? ours_ : theirs_;
    if (const auto way = ahead.FromRoot(board_, std::abs(value))) {
      distance_ = {way->plies, way->plies == 1 || !ahead.Missing()};
    }
  }

  Ranking Report() {
    Ranking ranking{.distance = distance_};
    const int lower = std::max(BestLower(), hidden_lower_.value_or(-kMaxStones));
    // A lesser move's proof may have succeeded where the search for the best gave up.
    if (best_ != nullptr && best_->lower < lower) best_ = nullptr;
    // Then a capture into a missing table is best, and the next call will not know how to go on.
    const bool hidden = hidden_lower_ && std::ranges::none_of(choices_, [&](const Choice& choice) {
                          return !choice.lacks_table && choice.lower >= lower;
                        });
    // Nor will it after a move whose bound comes from a packed table that lacks a smaller one.
    const bool shows_the_way =
        best_ != nullptr &&
        (!best_->lacks_table || lower == best_->move.captured - best_->move.next.Stones());
    ranking.progress = options_.find_best && !hidden && (shows_the_way || lower <= circle_);
    const int best_pit = best_ != nullptr ? best_->move.pit : -1;
    std::ranges::stable_sort(choices_, std::greater(), [&](const Choice& choice) {
      const bool may_be_best = hidden && choice.lacks_table && choice.upper >= lower;
      return std::tuple(choice.move.pit == best_pit, may_be_best, Merit(choice));
    });
    int estimate = lower;
    for (const Choice& choice : choices_) {
      ranking.moves.push_back({choice.move, choice.Proved()});
      if (!choice.lacks_table)
        ranking.promises[choice.move.pit] = std::min(choice.hope, choice.upper);
      estimate = std::max<int>(estimate, choice.Proved().estimate);
    }
    ranking.bounds = WithLimits(own_entry_.value_or(Bounds::Exactly(estimate)), lower, BestUpper());
    ranking.missing = std::max({missing_, ours_.Missing(), theirs_.Missing()});
    return ranking;
  }

  const Tablebase& tables_;
  Rules rules_;
  Board board_;
  const RootOptions& options_;
  int circle_;
  Deadline::Clock::time_point overtime_ends_ = Deadline::Clock::now() + options_.overtime;
  RepetitionSet repetitions_;
  Budget budget_;
  ForcingSearch ours_;
  ForcingSearch theirs_;
  std::vector<Choice> choices_;
  Choice* best_ = nullptr;
  std::optional<Distance> distance_;
  std::optional<int> missing_;
  std::optional<Bounds> own_entry_;  // looked up only if a move's table is missing
  std::optional<int> hidden_lower_;  // what some capture into a missing table is proved to get
};

}  // namespace

Ranking ProbeRoot(const Tablebase& tables, const Board& board, History history,
                  const RootOptions& options) {
  return RootProbe(tables, board, history, options).Rank();
}

}  // namespace awari
