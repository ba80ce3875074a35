#include <array>

#include "bench/engine_commands.h"

int main(int argc, char** argv) {
  const std::array commands = {awari::MatchCommand(), awari::RootLatencyCommand(),
                               awari::BestMovesCommand(), awari::SettledCommand()};
  return awari::RunProgram("awari-bench-engine", commands, argc, argv);
}
