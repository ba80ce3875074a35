// What `query` and the web server say of a position. engine/report/json.h writes it for scripts.
#pragma once

#include <chrono>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "awari/bounds.h"
#include "engine/engine.h"
#include "game/game.h"

namespace awari {

enum class Result : std::uint8_t { kLoss, kDraw, kWin };

// "loss", "draw" or "win".
std::string_view ResultName(Result result);

// For the player to move. Empty if the stores are unknown or the bounds do not settle it.
std::optional<Result> ProvedResult(const Position& position, Bounds bounds);

// In plain words, with the mover as their subject: "wins by at least 2; about 4". Where the stores
// are unknown it speaks of the stones still to be captured: "gains 3".
std::string DescribeValue(const Position& position, Bounds bounds);

// Where a table of fewer stones than the board's was wanted and is not there, a sentence that says
// so. To be beyond the tables is usual, and gets none.
std::optional<std::string> DescribeGap(const Board& board, const Analysis& analysis);

// The game's present position as the engine takes it.
Situation SituationOf(const Game& game);

// Whether a search from this board is likely to get as far as the tables.
bool TablesAreInReach(const Tablebase& tables, const Board& board);

// Solves or expands now the tables that a search from this board will soon need, so that its time
// goes to searching.
void PrepareTables(const Tablebase& tables, const Board& board);

struct AnswerOptions {
  // For the search where the tables do not settle it. Without it, or with 0, the search is a short
  // one that gives the same answer every time, and is made only if `best` needs it.
  std::optional<std::chrono::milliseconds> time;
  // For the root probe, when there is no `time`.
  std::chrono::milliseconds probe_time{5000};
  const std::atomic<bool>* stop = nullptr;  // another thread sets it to have the answer now
  bool best = true;                         // false saves the search for progress
  bool line = false;
};

struct AnswerMove {
  Ply ply;
  Bounds bounds;
};

// Play from a position that keeps what its answer has proved. It stops short of the game's end
// where no move is found to do that.
struct Line {
  std::vector<Ply> plies;
  Game game;                   // the one asked about, played on by those plies
  bool perfect = true;         // false if it stopped, or any ply is only the engine's choice
  std::optional<int> missing;  // if it stopped: the stones of a table that it lacked there

  bool Stopped() const { return !game.Over(); }
};

// Every number is from the view of the player to move.
struct Answer {
  Rules rules = Rules::kAwari;
  Position position;
  Ending ending = Ending::kNone;
  Bounds bounds;                  // once the game is over, what the ending awards
  std::vector<AnswerMove> moves;  // every legal move, best first
  bool with_best = true;          // whether the first move was chosen as one to play
  bool progress = true;           // false if the value is exact, but that move may not collect it
  std::optional<int> missing;     // the stones of the absent table that would answer
  std::optional<Line> line;
};

// Answers one position at a time. Any number may share a Tablebase, which must outlive them.
class Answerer {
 public:
  explicit Answerer(const Tablebase& tables, const EngineOptions& options = {})
      : tables_(tables), engine_(tables, options) {}

  // The game must be under the tables' rules. Throws the Error of a damaged table.
  Answer Ask(const Game& game, const AnswerOptions& options = {});

  // The same by the root probe alone, within `time`. Empty if that ran out, or `best` needs a
  // search.
  std::optional<Answer> AskTheTables(const Game& game, std::chrono::milliseconds time, bool best);

 private:
  Analysis Analyse(const Situation& situation, const AnswerOptions& options);
  Line PlayOut(const Game& game, Analysis analysis, const AnswerOptions& options);

  const Tablebase& tables_;
  Engine engine_;
};

}  // namespace awari
