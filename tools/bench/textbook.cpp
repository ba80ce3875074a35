// A table is solved from its most decisive values inwards. For each margin from the largest down,
// the boards known to be won or lost by that margin tell their parents:
//
//   - a parent of a lost board wins by the margin;
//   - a parent whose quiet moves all lead to won boards, and whose captures do no better, loses by
//   it.
//
// What no margin settles is worth 0, since neither player can force the other out of endless play.
#include "bench/textbook.h"

#include <sys/mman.h>

#include <algorithm>
#include <atomic>
#include <memory>

#include "game/moves.h"
#include "indexer/index.h"

namespace awari {
namespace {

constexpr std::uint64_t kBoardsPerTask = 1 << 14;

// Random access would otherwise miss the cache of page addresses as well.
template <class Item>
std::vector<Item> OnHugePages(std::size_t count) {
  constexpr std::size_t kPage = 4096;
  std::vector<Item> items;
  items.reserve(count);
  void* first = items.data();
  std::size_t bytes = count * sizeof(Item);
  if (std::align(kPage, kPage, first, bytes) != nullptr) madvise(first, bytes, MADV_HUGEPAGE);
  items.resize(count);
  return items;
}

// Calls visit(parent) for each board from which a legal move that captures nothing gives `child`.
template <class Visit>
void ForEachQuietParent(Rules rules, const Board& child, Visit visit) {
  const Board after = child.Turned();
  for (int pit = 0; pit < kRowPits; ++pit) {
    if (after.mover[pit] != 0) continue;
    // Pick the sown stones up again, one more each time, for as long as there is one.
    Board parent = after;
    for (int at = NextSownPit(pit, pit); parent[at] != 0; at = NextSownPit(pit, at)) {
      Half& row = at < kRowPits ? parent.mover : parent.opponent;
      row = row - Half::InPit(at % kRowPits, 1);
      parent.mover = parent.mover + Half::InPit(pit, 1);

      if (parent.opponent == after.opponent && !after.opponent.Empty()) {  // nothing crossed
        visit(parent);
        continue;
      }
      const Landing landing = Land(rules, parent.opponent, Sow(parent.mover, pit).crossing);
      if (landing.captured != 0) continue;
      const auto is_this_move = [pit](const Move& move) { return move.pit == pit; };
      if (!Starves(rules, landing) ||
          std::ranges::any_of(LegalMoves(rules, parent), is_this_move)) {
        visit(parent);
      }
    }
  }
}

class Retrograde {
 public:
  Retrograde(Rules rules, const std::vector<TextbookTable>& smaller, int threads)
      : rules_(rules),
        smaller_(smaller),
        threads_(threads),
        stones_(static_cast<int>(smaller.size())),
        cells_(OnHugePages<Cell>(BoardCount(stones_))) {}

  TextbookTable Solve() {
    InParallel([&](std::uint64_t first, std::uint64_t end) { CountMoves(first, end); });
    for (int margin = stones_; margin > 0; --margin) {
      InParallel([&](std::uint64_t first, std::uint64_t end) { SettleMargin(margin, first, end); });
    }
    TextbookTable table = OnHugePages<std::int8_t>(cells_.size());
    InParallel([&](std::uint64_t first, std::uint64_t end) {
      for (std::uint64_t index = first; index < end; ++index) {
        table[index] = Settled(cells_[index]) ? cells_[index].value.load(kRelaxed) : 0;
      }
    });
    return table;
  }

 private:
  struct Cell {
    std::atomic<std::int8_t> value;  // of the best capture or ending, until the board is settled
    std::atomic<std::int8_t> open;   // quiet moves not yet known to lose; negative once settled

    Cell() = default;
    Cell(Cell&& other) noexcept : value(other.value.load()), open(other.open.load()) {}
  };
  struct Decided {
    Board board;
    bool won;
  };

  // Far enough below zero that the decrements of threads that come too late cannot wrap it.
  static constexpr std::int8_t kSettled = -64;
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  static bool Settled(const Cell& cell) { return cell.open.load(kRelaxed) < 0; }

  template <class Task>
  void InParallel(Task task) {
    const std::uint64_t size = cells_.size();
#pragma omp parallel for schedule(dynamic) num_threads(threads_)
    for (std::uint64_t first = 0; first < size; first += kBoardsPerTask) {
      task(first, std::min(size, first + kBoardsPerTask));
    }
  }

  void CountMoves(std::uint64_t first, std::uint64_t end) {
    Board board = BoardAt(stones_, first);
    for (std::uint64_t index = first; index < end; ++index, NextBoard(board)) {
      const MoveList moves = LegalMoves(rules_, board);
      int best = moves.empty() ? ValueWithoutMoves(board) : -stones_;
      int quiet = 0;
      for (const Move& move : moves) {
        if (move.captured == 0) {
          ++quiet;
        } else {
          const TextbookTable& table = smaller_[stones_ - move.captured];
          best = std::max(best, move.captured - table[BoardIndex(move.next)]);
        }
      }
      cells_[index].value.store(best, kRelaxed);
      cells_[index].open.store(quiet, kRelaxed);
    }
  }

  void SettleMargin(int margin, std::uint64_t first, std::uint64_t end) {
    std::vector<Decided> untold;
    const auto settle = [&](Cell& cell, const Board& board, bool won) {
      if (cell.open.exchange(kSettled, kRelaxed) < 0) return;  // another thread came first
      cell.value.store(won ? margin : -margin, kRelaxed);
      untold.push_back({board, won});
    };
    const auto tell = [&](const Board& parent, bool child_won) {
      Cell& cell = cells_[BoardIndex(parent)];
      if (Settled(cell)) return;
      if (!child_won) {
        settle(cell, parent, /*won=*/true);
      } else if (cell.open.fetch_sub(1, kRelaxed) == 1 && cell.value.load(kRelaxed) <= -margin) {
        settle(cell, parent, /*won=*/false);
      }
    };

    Cell* const cells = cells_.data();
    for (std::uint64_t index = first; index < end; ++index) {
      const int value = cells[index].value.load(kRelaxed);
      if (value != margin && value != -margin) continue;
      const int open = cells[index].open.load(kRelaxed);
      if (open < 0 || (value < 0 && open > 0)) continue;
      settle(cells[index], BoardAt(stones_, index), value > 0);
      while (!untold.empty()) {
        const Decided child = untold.back();
        untold.pop_back();
        ForEachQuietParent(rules_, child.board,
                           [&](const Board& parent) { tell(parent, child.won); });
      }
    }
  }

  Rules rules_;
  const std::vector<TextbookTable>& smaller_;
  int threads_;
  int stones_;
  std::vector<Cell> cells_;
};

}  // namespace

std::vector<TextbookTable> SolveByTextbook(Rules rules, int max_stones, int threads,
                                           const std::function<void()>& on_table) {
  std::vector<TextbookTable> tables;
  for (int stones = 0; stones <= max_stones; ++stones) {
    tables.push_back(Retrograde(rules, tables, threads).Solve());
    if (on_table) on_table();
  }
  return tables;
}

}  // namespace awari
