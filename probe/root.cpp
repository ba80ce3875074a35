#include "probe/root.h"

#include <algorithm>
#include <tuple>

#include "probe/root_endings.h"
#include "probe/root_forcing.h"

namespace awari {
namespace {

// For the bounds of moves that will not be played, which are worth little time.
constexpr std::size_t kBoardsForLesserMoves = std::size_t{1} << 15;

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
        endings_(board, history),
        budget_{options.deadline, options.max_boards},
        ours_(tables, endings_, budget_, ForcingSearch::Attacker::kRootPlayer),
        theirs_(tables, endings_, budget_, ForcingSearch::Attacker::kOpponent) {}

  Ranking Rank() {
    for (const Move& move : LegalMoves(rules_, board_)) choices_.push_back(Weigh(move));
    if (choices_.empty()) return {.bounds = Bounds::Exactly(ValueWithoutMoves(board_))};
    std::ranges::stable_sort(choices_, std::greater(), Merit);

    ProveBestLower();
    for (Choice& choice : choices_) {
      if (choice.upper > BestLower()) ProveUpper(choice);
    }
    if (options_.find_best && BestLower() <= circle_) Resist();
    if (options_.prove_every_move) {
      budget_.boards = std::min(budget_.boards, kBoardsForLesserMoves);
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
    if (endings_.Contains({move.next, false})) {
      return settled(Bounds::Exactly(RepetitionValue(rules_, move.next)));
    }
    if (LegalMoves(rules_, move.next).empty()) {
      return settled(Bounds::Exactly(ValueWithoutMoves(move.next)));
    }
    const int stones = move.next.Stones();
    const std::optional<Bounds> next = tables_.Probe(move.next);
    if (!next) missing_ = std::max(missing_.value_or(0), stones);
    Choice choice = settled(next.value_or(Bounds::Of(-stones, stones, 0)));
    if (move.captured == 0) {
      choice.open = true;
      choice.lower = ours_.Unhindered(choice.promise.lower);
      choice.upper = -theirs_.Unhindered(-choice.promise.upper);
    }
    return choice;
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
      const ForcingSearch::Way way = ours_.Nearest(target, hopeful.boards);
      if (way.verdict == Verdict::kForced) {
        best_ = hopeful.choices[way.start];
        best_->lower = target;
        return;
      }
      if (Denied(way.verdict)) {
        for (Choice* choice : hopeful.choices) choice->upper = target - 1;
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

  Ranking Report() {
    Ranking ranking;
    const int lower = BestLower();
    // A lesser move's proof may have succeeded where the search for the best gave up.
    if (best_ != nullptr && best_->lower < lower) best_ = nullptr;
    ranking.progress = options_.find_best && (best_ != nullptr || lower <= circle_);
    const int best_pit = best_ != nullptr ? best_->move.pit : -1;
    std::ranges::stable_sort(choices_, std::greater(), [&](const Choice& choice) {
      return std::pair(choice.move.pit == best_pit, Merit(choice));
    });
    int estimate = lower;
    for (const Choice& choice : choices_) {
      ranking.moves.push_back({choice.move, choice.Proved()});
      estimate = std::max<int>(estimate, choice.Proved().estimate);
    }
    ranking.bounds = Bounds::Of(lower, BestUpper(), estimate);
    ranking.missing = std::max({missing_, ours_.Missing(), theirs_.Missing()});
    if (missing_) TakeOwnEntry(ranking);
    return ranking;
  }

  // The board's own table may be there although that of a capture is not.
  void TakeOwnEntry(Ranking& ranking) {
    const std::optional<Bounds> entry = tables_.Probe(board_);
    if (!entry) return;
    const int lower = std::max<int>(ranking.bounds.lower, ours_.Unhindered(entry->lower));
    const int upper = std::min<int>(ranking.bounds.upper, -theirs_.Unhindered(-entry->upper));
    if (lower > ranking.bounds.lower) ranking.progress = false;
    ranking.bounds = WithLimits(*entry, lower, upper);
  }

  const Tablebase& tables_;
  Rules rules_;
  Board board_;
  const RootOptions& options_;
  int circle_;
  Endings endings_;
  ForcingBudget budget_;
  ForcingSearch ours_;
  ForcingSearch theirs_;
  std::vector<Choice> choices_;
  Choice* best_ = nullptr;
  std::optional<int> missing_;
};

}  // namespace

Ranking ProbeRoot(const Tablebase& tables, const Board& board, History history,
                  const RootOptions& options) {
  return RootProbe(tables, board, history, options).Rank();
}

}  // namespace awari
