// Runs alone, and under mpirun.
#include "mpi/mpi_communicator.h"

#include <gtest/gtest.h>

#include "indexer/index.h"

namespace awari {
namespace {

// A message longer than this is what a count past INT_MAX would be. A row of the full game's
// longest is thousands of such pieces.
constexpr std::uint64_t kShortMessage = 1000;

MpiCommunicator& TheCommunicator() {
  static MpiCommunicator communicator(kShortMessage);
  return communicator;
}

std::vector<Cell> MessageBetween(std::size_t from, std::size_t to) {
  const std::size_t sizes[] = {HalfCount(kMaxStones), 0, kShortMessage};
  std::vector<Cell> message(sizes[(from + 2 * to) % 3]);
  for (std::size_t at = 0; at < message.size(); ++at)
    message[at] = static_cast<Cell>(at % 251 + from * 7 + to);
  return message;
}

TEST(MpiCommunicator, CarriesMessagesOfAnyLength) {
  MpiCommunicator& communicator = TheCommunicator();
  std::vector<std::vector<Cell>> messages(communicator.Size());
  for (int to = 0; to < communicator.Size(); ++to)
    messages[to] = MessageBetween(communicator.Rank(), to);
  RankBuffers in;
  communicator.Exchange(Messages(messages.begin(), messages.end()), in);
  for (int from = 0; from < communicator.Size(); ++from) {
    EXPECT_TRUE(std::vector(in.Of(from).begin(), in.Of(from).end()) ==
                MessageBetween(from, communicator.Rank()));
  }
}

TEST(MpiCommunicator, AddsAndComparesCountsOfTheFullGame) {
  MpiCommunicator& communicator = TheCommunicator();
  EXPECT_EQ(communicator.Sum(BoardCount(kMaxStones)), BoardCount(kMaxStones) * communicator.Size());
  EXPECT_EQ(communicator.Least(BoardCount(kMaxStones - communicator.Rank())),
            BoardCount(kMaxStones + 1 - communicator.Size()));
}

}  // namespace
}  // namespace awari
