// How an engine should probe tables that are too large to expand: read one only where the search
// that it saves is deep, and elsewhere take what is in memory.
//
//     by_depth FOLDER [DEPTH]
//
// It searches boards that have two stones more than the tables, with each rule for reading in turn.
#include <awari/database.h>

#include <algorithm>
#include <chrono>
#include <cstdio>
#include <random>
#include <string>

namespace {

struct Searcher {
  const awari::Database& tables;
  int covered_stones;
  int least_depth_to_read;
  double nodes = 0;
  double answered = 0;

  int Search(const awari::Board& board, int depth, int alpha, int beta) {
    ++nodes;
    if (board.Stones() <= covered_stones) {
      const auto known = depth >= least_depth_to_read ? tables.ProbeWindow(board, alpha, beta)
                                                      : tables.ProbeCached(board);
      if (known) {
        ++answered;
        return known->upper <= alpha ? known->upper : known->lower;
      }
    }
    if (depth == 0) return 0;
    const auto moves = awari::Successors(awari::Rules::kAwari, board);
    if (moves.empty()) return board.mover.Stones() - board.opponent.Stones();
    for (const auto& [pit, captured, next] : moves) {
      alpha =
          std::max(alpha, captured - Search(next, depth - 1, captured - beta, captured - alpha));
      if (alpha >= beta) break;
    }
    return alpha;
  }
};

awari::Board RandomBoard(int stones, std::mt19937& random) {
  awari::Pits pits{};
  while (stones-- > 0) ++pits[random() % pits.size()];
  return awari::Board::FromPits(pits);
}

}  // namespace

int main(int argc, char** argv) try {
  constexpr int kBeyondAnyValue = awari::kMaxStones + 1;
  const int depth = argc > 2 ? std::stoi(argv[2]) : 14;
  for (const int least_depth_to_read : {0, 2, 4, 6, depth}) {
    const awari::Database tables(argc > 1 ? argv[1] : ".",
                                 {.resident_bytes = 32 << 20, .preload = true});
    Searcher searcher{tables, tables.CoveredStones(), least_depth_to_read};
    std::mt19937 random;
    const auto start = std::chrono::steady_clock::now();
    for (int round = 0; round < 40; ++round) {
      const awari::Board board =
          RandomBoard(std::min(searcher.covered_stones + 2, awari::kMaxStones), random);
      searcher.Search(board, depth, -kBeyondAnyValue, kBeyondAnyValue);
    }
    const std::chrono::duration<double> time = std::chrono::steady_clock::now() - start;
    const awari::CacheCounters cache = tables.Counters();
    std::printf(
        "reading from depth %2d: %5.2f s, %4.1f million nodes a second, %2.0f%% of them from "
        "tables; "
        "%ju hits, %ju misses, %ju blocks read\n",
        least_depth_to_read, time.count(), searcher.nodes / time.count() / 1e6,
        100 * searcher.answered / searcher.nodes, std::uintmax_t{cache.hits},
        std::uintmax_t{cache.misses}, std::uintmax_t{cache.blocks});
  }
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
