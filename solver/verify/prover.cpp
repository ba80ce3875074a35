#include "verify/prover.h"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <utility>

#include "awari/error.h"
#include "game/rule_names.h"
#include "indexer/index.h"
#include "verify/recurrence.h"

namespace awari {
namespace {

constexpr int kSmallestCapture = 2;
constexpr int kLargestCapture = 3 * kRowPits;

constexpr std::uint64_t kWordBoards = 64;
constexpr std::uint64_t kTaskWords = 256;

std::uint64_t WordCount(int stones) { return (BoardCount(stones) + kWordBoards - 1) / kWordBoards; }

// What play that never ends is worth to the mover.
int EndlessWorth(Plane plane, int stones) {
  return plane == Plane::kValue ? 0 : plane == Plane::kLower ? -stones : stones;
}

class TableProof {
 public:
  TableProof(const MemoryTable& table, const std::vector<MemoryTable>& smaller, int threads)
      : table_(table),
        smaller_(smaller),
        threads_(threads),
        stones_(table.id.stones),
        planes_(PlanesOf(table.id.rules)) {
    for (const Plane plane : planes_) {
      Doubts(plane) = std::vector<std::atomic<std::uint64_t>>(WordCount(stones_));
    }
  }

  std::optional<Flaw> Run() {
    for (const Plane plane : planes_) {
      if (auto flaw = FirstDisagreement(plane)) return flaw;
    }
    for (bool progress = true; progress;) {
      progress = false;
      for (const Plane plane : planes_) progress |= LiftDoubts(plane);
    }
    for (const Plane plane : planes_) {
      if (auto flaw = FirstDoubt(plane)) return flaw;
    }
    return std::nullopt;
  }

 private:
  // A bit for each board whose number has not yet been shown to be reached. Each word has one
  // writer a pass, and bits are only cleared, so a stale read merely costs another pass.
  using Bitmap = std::vector<std::atomic<std::uint64_t>>;
  static constexpr auto kRelaxed = std::memory_order_relaxed;

  Bitmap& Doubts(Plane plane) { return doubts_[static_cast<int>(plane)]; }

  auto Numbers() const {
    return [this](Plane plane, const Board& board) -> int {
      const int stones = board.Stones();
      return (stones == stones_ ? table_ : smaller_[stones])[plane][BoardIndex(board)];
    };
  }

  int WorthByMoves(Plane plane, const Board& board) const {
    return BoardWorth(plane, board, LegalMoves(table_.id.rules, board), Numbers());
  }

  // The first half of the proof. It also puts in doubt each number that endless play does not give.
  std::optional<Flaw> FirstDisagreement(Plane plane) {
    const std::vector<std::int8_t>& numbers = table_[plane];
    const std::uint64_t boards = numbers.size();
    Bitmap& doubts = Doubts(plane);
    std::uint64_t first_wrong = boards;
#pragma omp parallel for schedule(dynamic, kTaskWords) num_threads(threads_) \
    reduction(min                                                            \
              : first_wrong)
    for (std::uint64_t word = 0; word < doubts.size(); ++word) {
      const std::uint64_t first = word * kWordBoards;
      const std::uint64_t end = std::min(boards, first + kWordBoards);
      std::uint64_t bits = 0;
      Board board = BoardAt(stones_, first);
      for (std::uint64_t index = first; index < end; ++index, NextBoard(board)) {
        if (numbers[index] != WorthByMoves(plane, board))
          first_wrong = std::min(first_wrong, index);
        bits |= std::uint64_t{numbers[index] != EndlessWorth(plane, stones_)} << (index - first);
      }
      doubts[word].store(bits, kRelaxed);
    }
    if (first_wrong == boards) return std::nullopt;
    const Board board = BoardAt(stones_, first_wrong);
    return Flaw{plane, board, numbers[first_wrong], WorthByMoves(plane, board)};
  }

  // A number above that of endless play needs one best move that gets somewhere; a number below it
  // needs every best move to. A move gets somewhere if it captures or leads to a board beyond
  // doubt.
  bool IsReached(Plane plane, std::uint64_t index) {
    const int number = table_[plane][index];
    const bool favours_mover = number > EndlessWorth(plane, stones_);
    const MoveList moves = LegalMoves(table_.id.rules, BoardAt(stones_, index));
    for (const Move& move : moves) {
      if (MoveWorth(plane, move, Numbers()) != number) continue;
      const bool gets_somewhere = move.captured > 0 || !InDoubt(OpponentsPlane(plane), move.next);
      if (gets_somewhere == favours_mover) return favours_mover;
    }
    return moves.empty() || !favours_mover;
  }

  bool InDoubt(Plane plane, const Board& board) {
    const std::uint64_t index = BoardIndex(board);
    return (Doubts(plane)[index / kWordBoards].load(kRelaxed) >> (index % kWordBoards) & 1) != 0;
  }

  // One pass of the second half. Returns whether it lifted any.
  bool LiftDoubts(Plane plane) {
    Bitmap& doubts = Doubts(plane);
    bool lifted = false;
#pragma omp parallel for schedule(dynamic, kTaskWords) num_threads(threads_) reduction(|| : lifted)
    for (std::uint64_t word = 0; word < doubts.size(); ++word) {
      const std::uint64_t before = doubts[word].load(kRelaxed);
      std::uint64_t after = before;
      for (std::uint64_t rest = before; rest != 0; rest &= rest - 1) {
        const int bit = std::countr_zero(rest);
        if (IsReached(plane, word * kWordBoards + bit)) after &= ~(std::uint64_t{1} << bit);
      }
      if (after == before) continue;
      doubts[word].store(after, kRelaxed);
      lifted = true;
    }
    return lifted;
  }

  std::optional<Flaw> FirstDoubt(Plane plane) {
    const Bitmap& doubts = Doubts(plane);
    for (std::uint64_t word = 0; word < doubts.size(); ++word) {
      const std::uint64_t bits = doubts[word].load(kRelaxed);
      if (bits == 0) continue;
      const std::uint64_t index = word * kWordBoards + std::countr_zero(bits);
      return Flaw{plane, BoardAt(stones_, index), table_[plane][index]};
    }
    return std::nullopt;
  }

  const MemoryTable& table_;
  const std::vector<MemoryTable>& smaller_;
  int threads_;
  int stones_;
  std::vector<Plane> planes_;
  std::array<Bitmap, kAllPlanes.size()> doubts_;
};

// The proof of `id` reads this plane of `source`, which should be the table of `stones`.
void RequirePlane(TableId id, const MemoryTable& source, int stones, Plane plane) {
  if (source.id == TableId{id.rules, stones} && source[plane].size() == BoardCount(stones)) return;
  throw Error(ErrorCode::kMissingTable,
              fmt::format("The {0} table of {1} stones cannot be proved without a proved {2} plane "
                          "of {3} stones. Mend the smallest table that failed, and prove again.",
                          RulesName(id.rules), id.stones, PlaneName(plane), stones));
}

}  // namespace

std::uint64_t ProofMemory(TableId largest) {
  std::uint64_t bytes = WordCount(largest.stones) * sizeof(std::uint64_t);
  for (int stones = 0; stones <= largest.stones; ++stones) bytes += BoardCount(stones);
  return bytes * PlanesOf(largest.rules).size();
}

std::optional<Flaw> Prover::Prove(MemoryTable table) {
  const TableId id = table.id;
  proved_.resize(kMaxStones + 1);
  for (const Plane plane : PlanesOf(id.rules)) {
    RequirePlane(id, table, id.stones, OpponentsPlane(plane));
    for (int taken = kSmallestCapture; taken <= std::min(kLargestCapture, id.stones); ++taken) {
      RequirePlane(id, proved_[id.stones - taken], id.stones - taken, OpponentsPlane(plane));
    }
  }
  std::optional<Flaw> flaw = TableProof(table, proved_, threads_).Run();
  if (!flaw) proved_[id.stones] = std::move(table);
  return flaw;
}

}  // namespace awari
