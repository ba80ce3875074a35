// Runs alone, and under mpirun.
#include "mpi/mpi_communicator.h"

#include <gtest/gtest.h>

#include "solver/schedule/placement.h"

namespace awari {
namespace {

// A parcel longer than a message is what a count past INT_MAX would be. With messages this short,
// a row of the full game's longest is thousands of them.
constexpr std::uint64_t kShortMessage = 1000;

MpiCommunicator& TheCommunicator() {
  static MpiCommunicator communicator(kShortMessage);
  return communicator;
}

std::vector<Cell> ParcelBetween(std::size_t from, std::size_t to) {
  const std::size_t sizes[] = {SplitShape(kMaxStones, 0).Stride(), 0, kShortMessage};
  std::vector<Cell> parcel(sizes[(from + 2 * to) % 3]);
  for (std::size_t at = 0; at < parcel.size(); ++at)
    parcel[at] = static_cast<Cell>(at % 251 + from * 7 + to);
  return parcel;
}

TEST(MpiCommunicator, CarriesParcelsOfAnyLength) {
  MpiCommunicator& communicator = TheCommunicator();
  std::vector<std::vector<Cell>> parcels(communicator.Size());
  for (int to = 0; to < communicator.Size(); ++to)
    parcels[to] = ParcelBetween(communicator.Rank(), to);
  RankBuffers out;
  RankBuffers room;
  out.Assign(parcels);
  const RankBuffers& in = communicator.Exchange(out, room);
  for (int from = 0; from < communicator.Size(); ++from) {
    EXPECT_TRUE(std::vector(in.Of(from).begin(), in.Of(from).end()) ==
                ParcelBetween(from, communicator.Rank()));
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
