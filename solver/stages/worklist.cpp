#include "solver/stages/worklist.h"

#include <algorithm>

#include "solver/schedule/cell_gather.h"

namespace awari {
namespace {

bool IsQuiet(Rules rules, const Landing& landing) {
  return landing.captured == 0 && !Starves(rules, landing);
}

// A step goes over a batch of changes in phases, each of which only reads the table or only writes
// it. Threads work on separate parts of the batch, and the courier does the reading and writing.
class Worklist {
 public:
  Worklist(const TableWork& work, ChangeLog& log)
      : work_(work),
        rules_(work.geometry.GetRules()),
        log_(log),
        courier_(work.store),
        parts_(kPartsAThread * work.GetWorkers().Threads()) {
    for (Part& part : parts_) {
      own_cells_.push_back(&part.own_cells);
      move_cells_.push_back(&part.move_cells);
    }
  }

  bool Run() {
    Communicator& communicator = work_.store.GetCommunicator();
    // The sweep has already followed its changes along own-row moves, and into the later pairs.
    std::size_t from_sweep = log_.Size();
    while (communicator.Any(log_.Size() > 0)) {
      const std::size_t count = std::min(log_.Size(), parts_.size() * kPartChanges);
      // The last changes come a few at a time, and are not worth waking every thread for.
      in_use_ = std::clamp<std::size_t>(count / kLeastPartChanges, 1, parts_.size());
      ForParts([&](Part& part, std::size_t index) {
        part.parents.clear();
        part.own_cells.clear();
        for (std::size_t at = count * index / in_use_; at < count * (index + 1) / in_use_; ++at) {
          ListParents(log_[at], at < from_sweep, part);
        }
      });
      log_.DropOldest(count);
      from_sweep -= std::min(from_sweep, count);
      work_.meter.Report().worklist_changes += count;

      courier_.Read({own_cells_.data(), in_use_});
      ForParts([&](Part& part, std::size_t) { ListMovesOfTheAffected(part); });
      courier_.Read({move_cells_.data(), in_use_});
      ForParts([&](Part& part, std::size_t) { Evaluate(part); });
      courier_.Swap({own_cells_.data(), in_use_});
      ForParts([&](Part& part, std::size_t) { LogChanges(part); });
      if (communicator.Any(log_.Overflowed())) return false;
      work_.meter.Advance(0);
    }
    return true;
  }

 private:
  static constexpr std::size_t kPartsAThread = 2;
  static constexpr std::size_t kPartChanges = 1024;
  static constexpr std::size_t kLeastPartChanges = 128;

  struct Parent {
    Board board;
    Plane plane;
    Cell at_stake;  // the move that changed was, or now is, worth this much
    Cell worth;
    std::uint8_t move_cells;
  };

  struct alignas(kLanes) Part {
    std::vector<Parent> parents;
    std::vector<CellRef> own_cells;   // one for each parent
    std::vector<CellRef> move_cells;  // for each parent its exit and its quiet moves
  };

  template <class Task>
  void ForParts(const Task& task) {
    work_.GetWorkers().For(in_use_, [&](std::size_t index, int) { task(parts_[index], index); });
  }

  std::uint32_t PlaceOf(Half half) const {
    return work_.geometry.Order(half.Stones()).PlaceOf(half);
  }

  // Takes back every quiet move that leads to the changed board.
  void ListParents(const Change& change, bool from_sweep, Part& part) const {
    const Half left = work_.geometry.Order(change.split).At(change.row);
    const Half fed = work_.geometry.Order(work_.stones - change.split).At(change.column);
    const Plane plane = OpponentsPlane(static_cast<Plane>(change.plane));
    const int fuller = std::max<int>(change.split, work_.stones - change.split);
    for (int pit = 0; pit < kRowPits; ++pit) {
      if (left[pit] != 0) continue;
      for (int sown = 1; sown <= work_.stones; ++sown) {
        const auto [dropped, crossing] = kDrops[pit][sown];
        if (!Covers(left, dropped) || !Covers(fed, kSpread[crossing.stones])) break;
        const int split = change.split + crossing.stones;
        if (from_sweep && (crossing.stones == 0 || split < fuller)) continue;
        const Board board{left - dropped + Half::InPit(pit, sown), fed - kSpread[crossing.stones]};
        if (!IsQuiet(rules_, Land(rules_, board.opponent, crossing))) continue;
        part.parents.push_back({board, plane, std::max(change.before, change.after)});
        part.own_cells.push_back({crossing.stones == 0 ? change.column : PlaceOf(board.opponent),
                                  PlaceOf(board.mover),
                                  work_.Worths(plane, work_.stones - split).Id()});
      }
    }
  }

  // A parent that has a better move than the changed one, before and after, is not affected.
  void ListMovesOfTheAffected(Part& part) const {
    part.move_cells.clear();
    std::size_t kept = 0;
    for (std::size_t at = 0; at < part.parents.size(); ++at) {
      Parent parent = part.parents[at];
      const CellRef own = part.own_cells[at];
      if (Negated(own.cell) > parent.at_stake) continue;
      const std::size_t first = part.move_cells.size();
      const auto [mover, opponent] = parent.board;
      part.move_cells.push_back(
          {own.column, own.row, work_.Exits(parent.plane, mover.Stones()).Id()});
      for (int pit = 0; pit < kRowPits; ++pit) {
        if (mover[pit] == 0) continue;
        const auto [left, crossing] = Sow(mover, pit);
        const Landing landing = Land(rules_, opponent, crossing);
        if (!IsQuiet(rules_, landing)) continue;
        part.move_cells.push_back({PlaceOf(left),
                                   crossing.stones == 0 ? own.row : PlaceOf(landing.far),
                                   work_.Worths(OpponentsPlane(parent.plane), left.Stones()).Id()});
      }
      parent.move_cells = static_cast<std::uint8_t>(part.move_cells.size() - first);
      part.parents[kept] = parent;
      part.own_cells[kept++] = own;
    }
    part.parents.resize(kept);
    part.own_cells.resize(kept);
  }

  // Keeps the parents whose worth is no longer the stored one.
  static void Evaluate(Part& part) {
    const CellRef* move = part.move_cells.data();
    std::size_t kept = 0;
    for (std::size_t at = 0; at < part.parents.size(); ++at) {
      Cell best = kNoMove;
      for (int count = part.parents[at].move_cells; count > 0; --count) {
        best = std::max(best, move++->cell);
      }
      if (Negated(best) == part.own_cells[at].cell) continue;
      part.parents[kept] = part.parents[at];
      part.own_cells[kept] = part.own_cells[at];
      part.parents[kept].worth = part.own_cells[kept].cell = Negated(best);
      ++kept;
    }
    part.parents.resize(kept);
    part.own_cells.resize(kept);
  }

  // A parent of two changes was evaluated twice, but only one of the two swaps saw the old worth.
  void LogChanges(Part& part) {
    std::size_t count = 0;
    for (std::size_t at = 0; at < part.parents.size(); ++at) {
      if (part.own_cells[at].cell == part.parents[at].worth) continue;
      part.parents[count] = part.parents[at];
      part.own_cells[count++] = part.own_cells[at];
    }
    log_.Add(count, [&](std::size_t at) {
      const Parent& parent = part.parents[at];
      const CellRef& own = part.own_cells[at];
      return Change{own.row,
                    own.column,
                    static_cast<std::uint8_t>(parent.plane),
                    static_cast<std::uint8_t>(parent.board.opponent.Stones()),
                    own.cell,
                    parent.worth};
    });
  }

  const TableWork& work_;
  Rules rules_;
  ChangeLog& log_;
  CellGather courier_;
  std::vector<Part> parts_;
  std::size_t in_use_ = 0;
  std::vector<std::vector<CellRef>*> own_cells_, move_cells_;
};

}  // namespace

bool FinishByWorklist(const TableWork& work, ChangeLog& log) { return Worklist(work, log).Run(); }

}  // namespace awari
