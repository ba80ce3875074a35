#include "probe/lookup/packed_search.h"

#include <algorithm>
#include <array>
#include <limits>

#include "db/packed/reliance.h"
#include "db/packed/stored_boards.h"

namespace awari {
namespace {

// Orders the moves. The predictor has learnt to guess low where a capture is best, so the largest
// capture in reply is counted beside it. For a board of fewer stones it is a rough guess, but
// better than none.
int Promise(Rules rules, const Predictor& predictor, const Move& move) {
  int reply = 0;
  for (int pit = 0; pit < kRowPits; ++pit) {
    const Crossing crossing = kDrops[pit][move.next.mover[pit]].crossing;
    if (crossing.lands) reply = std::max(reply, Land(rules, move.next.opponent, crossing).captured);
  }
  return (move.captured - reply) * Predictor::kStone - predictor.Guess(move.next);
}

Bounds BoundsFrom(Interval lower, Interval upper, Interval value) {
  const int estimate = std::clamp(0, value.lower, value.upper);
  return Bounds::Of(lower.lower, upper.upper, std::clamp(estimate, lower.lower, upper.upper));
}

}  // namespace

Bounds PackedSearch::Find(const Board& board, int alpha, int beta) {
  const int stones = board.Stones();
  if (rules_ != Rules::kOware) {
    const Interval value = Number(Plane::kValue, board, alpha, beta);
    return BoundsFrom(value, value, value);
  }
  // The bound that is likelier to settle the window comes first, and each limits what follows it.
  const Interval anything{-stones, stones};
  Interval lower = anything;
  Interval upper = anything;
  for (const bool lowers_turn : {beta <= 0, beta > 0}) {
    if (lowers_turn) {
      lower = Number(Plane::kLower, board, -stones - 1, std::min(beta, upper.upper));
    } else {
      upper = Number(Plane::kUpper, board, std::max(alpha, lower.lower), stones + 1);
    }
    if (lower.lower >= std::min(beta, upper.upper) || upper.upper <= alpha)
      return BoundsFrom(lower, upper, anything);
  }
  return BoundsFrom(lower, upper, Number(Plane::kValue, board, lower.lower, upper.upper));
}

Interval PackedSearch::Enter(Plane plane, const Board& board, int alpha, int beta,
                             const KnownTable* user) {
  const int stones = board.Stones();
  if (-stones >= beta || stones <= alpha) return {-stones, stones};
  if (absent_[stones]) return Unknown(stones);

  ResidentTables& residents = shelves_.resident;
  const ResidentTable* resident =
      reach_ == Reach::kFiles ? residents.Use(stones) : residents.LastSeen(stones);
  const bool supplied =
      resident != nullptr && shelves_.watch.LastSeen(stones) == FolderWatch::kAbsent;
  const KnownTable* table = supplied ? nullptr : TableOf(stones, user);
  if (table == nullptr && !supplied) return Unknown(stones);
  if (resident == nullptr && table->header.GetForm() == Form::kPacked) {
    return Search(*table, plane, board, alpha, beta);
  }
  const std::optional<int> value = resident != nullptr ? resident->At(plane, BoardIndex(board))
                                                       : ValueAt(*table, plane, Address(board));
  return value ? Interval{*value, *value} : Unknown(stones);
}

Interval PackedSearch::Search(const KnownTable& table, Plane plane, const Board& board, int alpha,
                              int beta) {
  const int stones = board.Stones();
  const std::optional<std::uint64_t> entry = StoredBoards::EntryOf(board);
  int least = -stones;
  if (entry) {
    const std::optional<int> rank = RankAt(table, plane, {stones, board.mover.Stones(), *entry});
    if (!rank) return Unknown(stones);
    const Predictor& predictor = table.header.ModelOf(plane).predictor;
    least = predictor.List(predictor.ListOf(predictor.Guess(board)))[*rank];
    if (*rank > 0) return {least, least};
  }
  const MoveList legal = LegalMoves(rules_, board);
  if (legal.empty()) return {ValueWithoutMoves(board), ValueWithoutMoves(board)};
  if (!entry) return TryMoves(table, plane, legal, {least, least}, alpha, beta);

  // A move that ends the game leaves the table just as a capture does.
  MoveList exits;
  for (const Move& move : legal) {
    if (move.captured > 0 || move.next.mover.Empty()) exits.Add(move);
  }
  return TryMoves(table, plane, exits, {least, least}, alpha, beta);
}

Interval PackedSearch::TryMoves(const KnownTable& table, Plane plane, const MoveList& moves,
                                Interval best, int alpha, int beta) {
  const Plane next_plane = OpponentsPlane(plane);
  std::array<int, kRowPits> promises{};
  for (int at = 0; at < moves.size() && moves.size() > 1 && best.lower < beta; ++at) {
    promises[at] = Promise(rules_, table.header.ModelOf(next_plane).predictor, moves[at]);
  }
  for (int tried = 0; tried < moves.size(); ++tried) {
    if (best.lower >= beta) return {best.lower, table.header.id.stones};
    int* const likeliest = std::max_element(promises.data(), promises.data() + moves.size());
    *likeliest = std::numeric_limits<int>::min();
    const auto& [next, pit, captured] = moves[static_cast<int>(likeliest - promises.data())];
    const int next_alpha = captured - beta;
    const int next_beta = captured - std::max(alpha, best.lower);
    const Interval reply = captured > 0 ? Enter(next_plane, next, next_alpha, next_beta, &table)
                                        : Search(table, next_plane, next, next_alpha, next_beta);
    best = {std::max(best.lower, captured - reply.upper),
            std::max(best.upper, captured - reply.lower)};
  }
  return best;
}

const KnownTable* PackedSearch::TableOf(int stones, const KnownTable* user) {
  const bool reads = reach_ == Reach::kFiles;
  const FolderWatch::Version version =
      reads ? shelves_.watch.VersionOf(stones) : shelves_.watch.LastSeen(stones);
  absent_[stones] = version == FolderWatch::kAbsent;
  if (absent_[stones]) return nullptr;
  const KnownTable* table =
      reads ? shelves_.known.Read(stones, version) : shelves_.known.IfRead(stones, version);
  met_a_change_ |= table == nullptr;
  if (table == nullptr || user == nullptr || user->accepted[stones] == table) return table;
  if (!reads) return nullptr;
  if (!WasPackedWith(user->header, table->header)) throw OtherValuesError(user->path, table->path);
  return user->accepted[stones] = table;
}

std::optional<int> PackedSearch::ValueAt(const KnownTable& table, Plane plane, Address address) {
  FolderReader& reader = shelves_.reader;
  const std::optional<Bounds> found =
      reach_ == Reach::kFiles
          ? reader.Find({&plane, 1}, address, table.version, table.header.checksum)
          : reader.FindCached({&plane, 1}, address, table.version);
  met_a_change_ |= !found;
  return found ? std::optional<int>((*found).*FieldOf(plane)) : std::nullopt;
}

std::optional<int> PackedSearch::RankAt(const KnownTable& table, Plane plane, Address address) {
  FolderReader& reader = shelves_.reader;
  const std::optional<int> rank =
      reach_ == Reach::kFiles ? reader.FindRank(table.header, plane, address, table.version)
                              : reader.FindCachedRank(table.header, plane, address, table.version);
  met_a_change_ |= !rank;
  return rank;
}

Interval PackedSearch::Unknown(int stones) {
  missing_ = std::max(missing_.value_or(0), stones);
  return {-stones, stones};
}

}  // namespace awari
