// The writing half of notation.h.
#include <array>

#include "game/notation.h"

namespace awari {
namespace {

std::string FormatStones(double stones) {
  const int whole = static_cast<int>(stones);
  return std::to_string(whole) + (stones > whole ? ".5" : "");
}

std::string WhyItEnded(const Game& game) {
  const Position last = game.Current();
  if (game.GetEnding() == Ending::kMajority) {
    const Side leader = game.GetScore().LeadOf(Side::kSouth) > 0 ? Side::kSouth : Side::kNorth;
    return std::string(SideName(leader)) + " has more than half of the stones.";
  }
  if (game.GetEnding() == Ending::kRepetition) {
    return game.GetRules() == Rules::kOware
               ? "The position has repeated, so each player takes their own row."
               : "The position has repeated, so the stones left are split evenly.";
  }
  const std::string mover(SideName(last.side));
  const std::string opponent(SideName(Other(last.side)));
  if (last.board.Stones() == 0) return "No stones are left.";
  if (last.board.mover.Empty()) {
    return mover + " has no move, so " + opponent + " takes what is left.";
  }
  return mover + " cannot feed " + opponent + ", so " + mover + " takes what is left.";
}

std::string WhoWon(const Game& game) {
  const Score score = game.GetScore();
  if (!game.Start().stores) {
    return "From " + FormatPosition(game.Start()) + " on, South takes " +
           FormatStones(score.south) + " and North " + FormatStones(score.north) + ".";
  }
  if (score.south == score.north) return "A draw, " + FormatScore(score) + ".";
  const Side winner = score.south > score.north ? Side::kSouth : Side::kNorth;
  return std::string(SideName(winner)) + " wins, " + FormatStones(score[winner]) + " to " +
         FormatStones(score[Other(winner)]) + ".";
}

}  // namespace

std::string FormatPosition(const Position& position) {
  const bool turned = position.stores && position.side == Side::kNorth;
  const Board board = turned ? position.board.Turned() : position.board;
  std::string text;
  for (int pit = 0; pit < kBoardPits; ++pit) {
    if (pit > 0) text += position.stores ? '-' : ' ';
    text += std::to_string(board[pit]);
  }
  if (!position.stores) return text;
  return text + '-' + std::to_string(position.stores->south) + '-' +
         std::to_string(position.stores->north) + '-' + SideName(position.side)[0];
}

std::string FormatSetup(const Game& game) {
  std::string text = FormatPosition(game.Start());
  if (!game.Plies().empty()) text += " moves ";
  for (const Ply& ply : game.Plies()) text += ply.Letter();
  return text;
}

std::string FormatPly(const Ply& ply) {
  return std::string{ply.Letter(), '('} + std::to_string(ply.sown) + ") " +
         std::to_string(ply.captured);
}

std::string FormatOgnPly(const Ply& ply) {
  return ply.Letter() + (ply.captured > 0 ? '+' + std::to_string(ply.captured) : "");
}

std::string FormatScore(const Score& score) {
  return FormatStones(score.south) + '-' + FormatStones(score.north);
}

std::string_view EndingName(Ending ending) {
  constexpr std::array<std::string_view, 4> kNames = {"", "no-move", "repetition", "majority"};
  return kNames[static_cast<int>(ending)];
}

std::string DescribeEnding(const Game& game) { return WhyItEnded(game) + ' ' + WhoWon(game); }

}  // namespace awari
