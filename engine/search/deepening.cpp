#include "engine/search/deepening.h"

#include <algorithm>
#include <atomic>
#include <deque>
#include <future>

namespace awari {
namespace {

// Searches the moves in turn and sorts them. If a limit cuts that short it returns false, and the
// moves after the last that was searched are left at the end with no score.
bool SearchOneDepth(AlphaBeta& search, std::vector<Guess>& moves, int depth, bool every_move) {
  int best = -kInfinity;
  bool finished = true;
  for (Guess& guess : moves) {
    const int floor = every_move ? -kInfinity : best;
    std::optional<int> score = kInfinity;
    if (floor > -kInfinity) score = search.ScoreRootMove(guess.move, depth, floor, floor + 1);
    if (score > floor) score = search.ScoreRootMove(guess.move, depth, floor, kInfinity);
    finished = finished && score.has_value();
    guess.centistones = score.value_or(-kInfinity);
    best = std::max(best, guess.centistones);
  }
  std::ranges::stable_sort(moves, std::greater(), &Guess::centistones);
  return finished;
}

// The further threads of a search. They stop when this goes, by return or by exception.
class Helpers {
 public:
  Helpers() = default;
  Helpers(const Helpers&) = delete;
  Helpers& operator=(const Helpers&) = delete;
  ~Helpers() { stop_ = true; }

  // Every other helper runs a ply ahead, so that the threads do not all do the same work.
  void Add(const SearchContext& context, std::vector<Guess> moves, bool every_move,
           const Deadline& deadline) {
    AlphaBeta& search = searches_.emplace_back(context);
    search.Limit({.deadline = {deadline.at, &stop_}});
    const int lead = static_cast<int>(searches_.size() % 2);
    runs_.push_back(std::async(std::launch::async, [=, this, &search]() mutable {
      for (int depth = 0; depth < kMaxDepth;) {
        depth = std::min(std::max(depth + 1, depth_ + lead), kMaxDepth);
        if (!SearchOneDepth(search, moves, depth, every_move)) return;
      }
    }));
  }

  void Follow(int depth) { depth_ = depth; }

  std::uint64_t Nodes() const {
    std::uint64_t nodes = 0;
    for (const AlphaBeta& search : searches_) nodes += search.Nodes();
    return nodes;
  }

  // Throws what a helper threw.
  void Finish() {
    stop_ = true;
    for (std::future<void>& run : runs_) run.get();
  }

 private:
  std::atomic<bool> stop_ = false;
  std::atomic<int> depth_ = 1;
  std::deque<AlphaBeta> searches_;
  std::vector<std::future<void>> runs_;  // last, so that it waits for the threads first
};

}  // namespace

Guesses Deepen(const SearchContext& context, const std::vector<Guess>& moves,
               const DeepeningOptions& options) {
  context.hash.Age();
  Helpers helpers;
  for (int thread = 1; thread < options.threads && !options.budget.Spent(); ++thread) {
    helpers.Add(context, moves, options.score_every_move, options.budget.deadline);
  }
  AlphaBeta search(context);
  Guesses result{moves};
  for (int depth = 1; depth <= std::clamp(options.depth, 1, kMaxDepth); ++depth) {
    helpers.Follow(depth);
    std::vector<Guess> deeper = options.ties_to_given_order ? moves : result.moves;
    if (!SearchOneDepth(search, deeper, depth, options.score_every_move)) {
      // Part of a depth counts if it began with the best move so far, and got through that.
      const bool usable = !options.score_every_move && !options.ties_to_given_order &&
                          deeper.front().centistones > -kInfinity;
      if (usable) result.moves = deeper;
      break;
    }
    result = {deeper, depth, search.Nodes() + helpers.Nodes()};
    if (options.on_depth) options.on_depth(result);
    search.Limit(options.budget);
  }
  helpers.Finish();
  result.nodes = search.Nodes() + helpers.Nodes();
  return result;
}

std::vector<int> ExpectedLine(const SearchContext& context, const Move& first, int plies) {
  std::vector<int> line = {first.pit};
  std::vector<SearchNode> seen = {{context.root, true}};
  SearchNode place = {first.next, false};
  while (std::ssize(line) < plies && !context.repetitions.Contains(place) &&
         std::ranges::find(seen, place) == seen.end()) {
    const std::optional<TranspositionTable::Memo> memo = context.hash.Find(HashOf(place.board));
    if (!memo) break;
    const MoveList moves = LegalMoves(context.tables.GetRules(), place.board);
    const Move* move = std::ranges::find(moves, int{memo->pit}, &Move::pit);
    if (move == moves.end()) break;
    line.push_back(move->pit);
    seen.push_back(place);
    place = place.After(*move);
  }
  return line;
}

}  // namespace awari
