#include <array>
#include <deque>

#include "cli/command.h"
#include "cli/open_tablebase.h"
#include "cli/output.h"
#include "cli/shared_options.h"
#include "tune/network.h"

namespace awari {
namespace {

constexpr int kTableGamesForOnePlayed = 60;
constexpr int kPasses = 12;
// The games of older rounds were played with worse weights.
constexpr std::size_t kRoundsRemembered = 3;

ExitStatus RunFit(const Arguments& arguments) {
  const int rounds = arguments.Count("rounds", 0, 1000).value_or(4);
  const int games = arguments.Count("games", 1, 1'000'000).value_or(15'000);
  const std::uint64_t nodes = arguments.LargeCount("nodes").value_or(1500);
  const auto tables = OpenTablebase(FolderToRead(arguments), ChosenRules(arguments),
                                    {arguments.Bytes("memory").value_or(std::uint64_t{2} << 30)});
  tables->Preload();
  Random random(arguments.LargeCount("seed").value_or(1));

  Network network(random);
  const std::vector<Sample> exact = SampleTables(*tables, games * kTableGamesForOnePlayed, random);
  const std::vector<Sample> unseen = SampleTables(*tables, games, random);
  network.Fit(exact, kPasses, random);
  Note(fmt::format("tables up to {} stones: {} boards; unseen ones are off by {:.2f} stones",
                   tables->CoveredStones(), exact.size(), MeanError(network.Rounded(), unseen)));

  std::deque<std::vector<Sample>> played;
  for (int round = 1; round <= rounds; ++round) {
    const Weights before = network.Rounded();
    played.push_back(SampleSelfPlay(*tables, before, games, nodes, random));
    if (played.size() > kRoundsRemembered) played.pop_front();
    std::vector<Sample> samples = exact;
    for (const auto& some : played) samples.insert(samples.end(), some.begin(), some.end());
    network.Fit(samples, kPasses, random);
    Note(fmt::format("round {}: {} new boards were off by {:.2f}; unseen table boards by {:.2f}",
                     round, played.back().size(), MeanError(before, played.back()),
                     MeanError(network.Rounded(), unseen)));
  }
  WriteOutput(FormatWeights(network.Rounded()));
  return ExitStatus::kDone;
}

}  // namespace
}  // namespace awari

int main(int argc, char** argv) {
  const std::array<awari::Command, 1> commands = {{{
      .name = "fit",
      .summary = "Fit the engine's evaluation to the tables, then tune it by self-play",
      .options = {{"rounds", "N", "rounds of self-play and fitting (default: 4)"},
                  {"games", "N", "games a round (default: 15000)"},
                  {"nodes", "N", "nodes searched for each move (default: 1500)"},
                  {"memory", "SIZE", "for expanded tables (default: 2G)"},
                  {"seed", "N", "of all that is random (default: 1)"}},
      .examples = {"awari-tune fit > engine/evaluation/weights.inc"},
      .run = awari::RunFit,
  }}};
  return awari::RunProgram("awari-tune", commands, argc, argv);
}
