#include "tune/samples.h"

#include "engine/search/deepening.h"
#include "game/game.h"

namespace awari {
namespace {

constexpr int kFewestStones = 4;
constexpr int kPliesInTables = 8;
constexpr int kLongestGame = 200;
constexpr std::size_t kHashBytes = std::size_t{1} << 18;

// The leaves of a search are stranger than the boards of good games, so one move in this many is
// played at random.
constexpr int kMovesForOneAtRandom = 8;

// How much of a board's value comes from the next board's value, and not from its own search.
constexpr float kTrustInLaterPlay = 0.8F;

struct Turn {
  Board board;
  Guess best;
  bool played_best;
};

class Player {
 public:
  Player(const Tablebase& tables, const Weights& weights, const DeepeningOptions& options,
         Random& random)
      : tables_(tables), weights_(weights), options_(options), random_(random) {}

  // Stops after `plies`, or with the first board of `last_stones` or fewer.
  std::vector<Turn> Play(const Board& start, int plies, int last_stones) {
    std::vector<Turn> turns;
    Game game(tables_.GetRules(), {start});  // with unknown stores, so that no majority ends it
    while (!game.Over() && std::ssize(turns) < plies) {
      const Board board = game.Current().board;
      const Guess best = BestMove(game);
      const bool explores = random_() % kMovesForOneAtRandom == 0;
      const int pit = explores ? RandomMove(game.Moves(), random_).pit : best.move.pit;
      turns.push_back({board, best, pit == best.move.pit});
      if (board.Stones() <= last_stones) break;
      game.Play(pit);
    }
    return turns;
  }

 private:
  // The history is left out, because the evaluation cannot see it either.
  Guess BestMove(const Game& game) {
    const Board board = game.Current().board;
    std::vector<Guess> moves;
    for (const Move& move : game.Moves()) moves.push_back({move});
    const SearchContext context{tables_, weights_, hash_, board, {board, {}}, present_};
    return Deepen(context, moves, options_).moves.front();
  }

  const Tablebase& tables_;
  const Weights& weights_;
  DeepeningOptions options_;
  Random& random_;
  TableSet present_ = tables_.Present(kMaxStones);
  TranspositionTable hash_{kHashBytes};
};

void Label(const std::vector<Turn>& turns, std::vector<Sample>& samples) {
  float next = 0;
  for (auto turn = turns.rbegin(); turn != turns.rend(); ++turn) {
    float value = static_cast<float>(turn->best.centistones) / kCentistones;
    if (turn != turns.rbegin() && turn->played_best) {
      value += kTrustInLaterPlay * (static_cast<float>(turn->best.move.captured) - next - value);
    }
    if (turn->best.move.captured == 0) samples.push_back({turn->board, value});
    next = value;
  }
}

int RandomBetween(int least, int most, Random& random) {
  return least + static_cast<int>(random() % (most - least + 1));
}

}  // namespace

std::vector<Sample> SampleTables(const Tablebase& tables, int games, Random& random) {
  // One ply ends in a lookup, so these weights are never consulted.
  Player player(tables, FittedWeights(), {.depth = 1}, random);
  const int covered = tables.CoveredStones();
  std::vector<Sample> samples;
  for (int game = 0; game < games; ++game) {
    // The greater of two, since the search has the least need of a guess on small boards.
    const int one = RandomBetween(kFewestStones, covered, random);
    const int stones = std::max(one, RandomBetween(kFewestStones, covered, random));
    Label(player.Play(RandomBoard(tables.GetRules(), stones, random), kPliesInTables, -1), samples);
  }
  return samples;
}

std::vector<Sample> SampleSelfPlay(const Tablebase& tables, const Weights& weights, int games,
                                   std::uint64_t nodes_a_move, Random& random) {
  Player player(tables, weights, {.budget = {.nodes = nodes_a_move}}, random);
  const int covered = tables.CoveredStones();
  std::vector<Sample> samples;
  for (int game = 0; game < games; ++game) {
    const int stones = RandomBetween(std::min(covered + 1, kMaxStones), kMaxStones, random);
    const Board start =
        game % 2 == 0 ? StartPosition().board : RandomBoard(tables.GetRules(), stones, random);
    Label(player.Play(start, kLongestGame, covered), samples);
  }
  return samples;
}

}  // namespace awari
