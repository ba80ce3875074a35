#include "solver/stages/worklist.h"

#include <algorithm>

namespace awari {
namespace {

bool IsQuiet(Rules rules, const Landing& landing) {
  return landing.captured == 0 && !Starves(rules, landing);
}

}  // namespace

void Reevaluation::Clear() {
  parents_.clear();
  details_.clear();
}

template <class Keep>
void Reevaluation::KeepParents(const Keep& keep) {
  std::size_t kept = 0;
  for (std::size_t at = 0; at < parents_.size(); ++at) {
    if (!keep(parents_[at], details_[at])) continue;
    parents_[kept] = parents_[at];
    details_[kept++] = details_[at];
  }
  parents_.resize(kept);
  details_.resize(kept);
}

void Reevaluation::ListParents(const Change& change, bool from_sweep) {
  const int left_stones = stones_ - change.mover_stones;
  const Half fed = geometry_.Order(change.mover_stones).At(change.row);
  const Half left = geometry_.Order(left_stones).At(change.column);
  const int fuller = std::max<int>(change.mover_stones, left_stones);
  for (int pit = 0; pit < kRowPits; ++pit) {
    if (left[pit] != 0) continue;
    for (int sown = 1; sown <= stones_; ++sown) {
      const auto [dropped, crossing] = kDrops[pit][sown];
      if (!Covers(left, dropped) || !Covers(fed, kSpread[crossing.stones])) break;
      const int mover_stones = left_stones + crossing.stones;
      if (from_sweep && (crossing.stones == 0 || mover_stones < fuller)) continue;
      const Board board{left - dropped + Half::InPit(pit, sown), fed - kSpread[crossing.stones]};
      if (!HasEmptyPit(board.opponent)) continue;
      if (!IsQuiet(geometry_.GetRules(), Land(geometry_.GetRules(), board.opponent, crossing)))
        continue;
      details_.push_back({board, std::max(change.before, change.after)});
      parents_.push_back({PlaceOf(board.mover),
                          crossing.stones == 0 ? change.row : PlaceOf(board.opponent),
                          OpponentsPlane(change.plane), static_cast<std::uint8_t>(mover_stones)});
    }
  }
}

// A parent that has a better move than the changed one, before and after, is not affected.
void Reevaluation::ListMoves() {
  moves_.clear();
  KeepParents([&](const Change& parent, Detail& detail) {
    if (Negated(parent.before) > detail.at_stake) return false;
    const std::size_t first = moves_.size();
    const auto [mover, opponent] = detail.board;
    for (int pit = 0; pit < kRowPits; ++pit) {
      if (mover[pit] == 0) continue;
      const auto [left, crossing] = Sow(mover, pit);
      const Landing landing = Land(geometry_.GetRules(), opponent, crossing);
      if (!IsQuiet(geometry_.GetRules(), landing)) continue;
      moves_.push_back({crossing.stones == 0 ? parent.column : PlaceOf(landing.far), PlaceOf(left),
                        OpponentsPlane(parent.plane),
                        static_cast<std::uint8_t>(landing.far.Stones())});
    }
    detail.moves = static_cast<std::uint8_t>(moves_.size() - first);
    return true;
  });
}

void Reevaluation::Evaluate() {
  const Change* move = moves_.data();
  KeepParents([&](Change& parent, const Detail& detail) {
    parent.after = kNoMove;
    for (int count = detail.moves; count > 0; --count)
      parent.after = std::max(parent.after, move++->before);
    const Cell start =
        Split{parent.plane, parent.mover_stones, stones_ - parent.mover_stones}.Start();
    return SettledWorth(parent.before, parent.after, kNoMove, start) != parent.before;
  });
}

// A parent of two changes was evaluated twice, but only one of the two saw the old worth replaced.
void Reevaluation::KeepChanges() {
  KeepParents([](const Change& parent, const Detail&) { return parent.before != parent.after; });
}

}  // namespace awari
