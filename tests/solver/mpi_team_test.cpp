// Runs alone, and under mpirun.
#include "mpi/mpi_team.h"

#include <gtest/gtest.h>

#include "solver/placement.h"

namespace awari {
namespace {

// A parcel longer than a message is what a count past INT_MAX would be. With messages this short,
// a row of the full game's longest is thousands of them.
constexpr std::uint64_t kShortMessage = 1000;

MpiTeam& TheTeam() {
  static MpiTeam team(kShortMessage);
  return team;
}

std::vector<Cell> ParcelBetween(std::size_t from, std::size_t to) {
  const std::size_t sizes[] = {SplitShape(kMaxStones, 0).Stride(), 0, kShortMessage};
  std::vector<Cell> parcel(sizes[(from + 2 * to) % 3]);
  for (std::size_t at = 0; at < parcel.size(); ++at)
    parcel[at] = static_cast<Cell>(at % 251 + from * 7 + to);
  return parcel;
}

TEST(MpiTeam, CarriesParcelsOfAnyLength) {
  MpiTeam& team = TheTeam();
  std::vector<std::vector<Cell>> parcels(team.Size());
  for (int to = 0; to < team.Size(); ++to) parcels[to] = ParcelBetween(team.Rank(), to);
  Parcels out;
  Parcels room;
  out.Assign(parcels);
  const Parcels& in = team.Exchange(out, room);
  for (int from = 0; from < team.Size(); ++from) {
    EXPECT_TRUE(std::vector(in.Of(from).begin(), in.Of(from).end()) ==
                ParcelBetween(from, team.Rank()));
  }
}

TEST(MpiTeam, AddsAndComparesCountsOfTheFullGame) {
  MpiTeam& team = TheTeam();
  EXPECT_EQ(team.Sum(BoardCount(kMaxStones)), BoardCount(kMaxStones) * team.Size());
  EXPECT_EQ(team.Least(BoardCount(kMaxStones - team.Rank())),
            BoardCount(kMaxStones + 1 - team.Size()));
}

}  // namespace
}  // namespace awari
