// A minimax that gains perfect endgames from one line: it scores a board without and with tables.
// by_depth.cpp shows what to do when they are too large to be resident.
#include <awari/database.h>

#include <algorithm>
#include <iostream>

// The stones that the mover gains on the opponent within `depth` plies or, in the tables, for good.
int Search(const awari::Database* tables, const awari::Board& board, int depth) {
  if (const auto known = tables ? tables->ProbeResident(board) : std::nullopt) return known->lower;
  const auto moves = awari::Successors(awari::Rules::kAwari, board);
  if (moves.empty()) return board.mover.Stones() - board.opponent.Stones();
  if (depth == 0) return 0;
  int best = -awari::kMaxStones;
  for (const awari::Successor& move : moves) {
    best = std::max(best, move.captured - Search(tables, move.next, depth - 1));
  }
  return best;
}

int main(int argc, char** argv) try {
  const awari::Database tables(argc > 1 ? argv[1] : ".",
                               {.resident_bytes = 64 << 20, .preload = true});
  const auto board = awari::Board::FromPits({0, 0, 1, 0, 2, 1, 1, 2, 0, 1, 0, 0});
  std::cout << "without tables " << Search(nullptr, board, 6) << ", with tables "
            << Search(&tables, board, 6) << '\n';
} catch (const awari::Error& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
