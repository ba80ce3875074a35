// What `query` and the web server say of a position. engine/report/json.h writes it for scripts.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

#include "awari/bounds.h"
#include "engine/engine.h"
#include "engine/report/words.h"
#include "game/game.h"

namespace awari {

// The game's present position as the engine takes it.
Situation SituationOf(const Game& game);

// Whether a search from this board is likely to get as far as the tables.
bool TablesAreInReach(const Tablebase& tables, const Board& board);

// Solves or expands now the tables that a search from this board will soon need, so that its time
// goes to searching.
void PrepareTables(const Tablebase& tables, const Board& board);

// What each search of a command may spend.
struct Allowance {
  std::optional<std::chrono::milliseconds> time;
  std::optional<std::uint64_t> nodes;
  std::size_t bytes = kUsualSearchBytes;
  const std::atomic<bool>* stop = nullptr;  // another thread sets it to have the answer now

  // From now on.
  Budget Start() const {
    return {time ? Deadline::After(*time, stop) : Deadline{.stop = stop}, nodes.value_or(kAnyNodes),
            bytes};
  }
};

struct AnswerOptions {
  // For the search where the tables do not settle it. A time of 0 counts as none. With neither time
  // nor nodes the search is a short one, and is made only if `best` needs it. Without a time, one
  // thread gives the same answer every time.
  Allowance search;
  bool exact = false;  // gives the whole allowance to the proof; with no limit, until it is done
  // For the root probe, when the search has no time.
  std::chrono::milliseconds probe_time{5000};
  bool best = true;  // false saves the search for progress
  bool line = false;
  bool line_only_if_exact = false;
  std::function<void(Bounds, std::uint64_t nodes)> on_proof;  // see SearchLimits

  bool Timed() const { return search.time > std::chrono::milliseconds(0); }
  bool SearchesInFull() const { return Timed() || search.nodes || exact; }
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
  std::optional<Distance> distance;
  std::optional<int> missing;  // the stones of the absent table that would answer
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
  Analysis AnalyseBriefly(const Situation& situation, const AnswerOptions& options, Aim aim);
  Line PlayOut(const Game& game, Analysis analysis, const AnswerOptions& options);

  const Tablebase& tables_;
  Engine engine_;
};

}  // namespace awari
