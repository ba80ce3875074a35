// A UCI engine in a process of its own, driven as Aualé drives one.
#pragma once

#include <sys/types.h>

#include <chrono>
#include <string>
#include <string_view>

#include "game/game.h"

namespace awari {

// Every call throws Error(kSystem), naming the command, if the engine ends or falls silent.
class UciClient {
 public:
  // `command` is run by the shell. The engine's opening book is switched off.
  explicit UciClient(std::string command);
  ~UciClient();
  UciClient(const UciClient&) = delete;
  UciClient& operator=(const UciClient&) = delete;

  void NewGame();

  // The pit that the engine plays, which is legal. `limits` are the words after `go`, and may take
  // `time`.
  int BestMove(const Game& game, const std::string& limits, std::chrono::milliseconds time);

 private:
  void Send(const std::string& line);
  // The first line that begins with this word.
  std::string Await(std::string_view word, std::chrono::milliseconds patience);
  [[noreturn]] void Fail(const std::string& cause) const;
  void End();

  std::string command_;
  pid_t process_ = 0;
  int socket_ = -1;  // the engine's standard input and output
  std::string unread_;
};

}  // namespace awari
