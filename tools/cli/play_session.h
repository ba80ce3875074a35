// A game in the terminal: the dialogue with its players, a line of standard input at a time.
#pragma once

#include <chrono>
#include <optional>
#include <string>
#include <string_view>

#include "cli/tables_by_rules.h"
#include "engine/engine.h"
#include "game/game.h"
#include "game/recorded_move.h"

namespace awari {

struct PlayOptions {
  BySide<bool> computer;
  BySide<std::string> names;  // empty for none
  int level = kStrongestLevel;
  std::chrono::milliseconds time{};
  EngineOptions engine;
  std::optional<Digits> digits;             // of the records that are loaded
  const std::atomic<bool>* stop = nullptr;  // once set, the session ends
};

class PlaySession {
 public:
  PlaySession(Game game, PlayOptions options, TablesByRules& tables);

  // Until the user quits, the input ends, or a game with nobody to ask is over.
  void Run();

  void Save(const std::string& path) const;

 private:
  // Returns false for "quit".
  bool Obey(std::string_view line);
  void PlayTyped(std::string_view word);
  void PlayComputersMove();
  void Announce(const Ply& ply) const;
  void Hint();
  void Undo();
  void Load(const std::string& path);
  void Begin(Game game);
  void ShowBoard() const;

  bool ComputersTurn() const { return !game_.Over() && options_.computer[game_.Current().side]; }
  bool Stopped() const { return options_.stop != nullptr && *options_.stop; }
  std::string PlayerName(Side side) const;
  SearchLimits PrepareSearch(int level);

  Game game_;
  PlayOptions options_;
  TablesByRules& tables_;
  std::optional<Engine> engine_;  // for the rules of the game
};

}  // namespace awari
