// The same values come of every way to place and cut the work. A cap would not put tables this
// small on scratch, nor would they have a second tile, so both are given by hand.
#include <gtest/gtest.h>

#include "builds.h"
#include "game/rule_names.h"
#include "solver/build/on_demand_tables.h"
#include "solver/schedule/cell_gather.h"
#include "solver/schedule/solver.h"
#include "support/temp_folder.h"
#include "thread_communicator.h"

namespace awari {
namespace {

constexpr int kScheduleStones = kSlowBuild ? 9 : 12;

struct Way {
  int ranks;
  int threads;
  unsigned splits_on_scratch;
  double floors_in_memory;
};

class ScheduleTest : public testing::TestWithParam<Rules> {
 protected:
  ScheduleTest() {
    for (int stones = 0; stones <= kScheduleStones; ++stones)
      tables_.push_back(plain_.Get({GetParam(), stones}));
  }

  void ExpectThePlainValues(Way way) {
    ThreadCommunicator::Run(way.ranks, [&](Communicator& communicator) {
      const TempFolder folder;
      ScratchFile scratch(folder.Path() / "scratch");
      const Workers workers(way.threads);
      Arena arena(64 << 20);
      Solver solver(GetParam(),
                    {workers, BestKernels(), communicator, arena, &scratch, kFineGrain});
      const auto place = [&](const std::vector<Plane>& planes) {
        return PlaceAsGiven(kScheduleStones, planes, {way.threads, 0, way.ranks, kFineGrain},
                            way.splits_on_scratch, way.floors_in_memory);
      };
      Meter meter({GetParam(), kScheduleStones});
      const MemoryTable solved =
          solver.SolveIntoMemory(kScheduleStones, place, TablesInMemory(tables_), meter);
      EXPECT_TRUE(solved.planes == tables_.back()->planes)
          << way.ranks << " ranks of " << way.threads << ", splits " << way.splits_on_scratch;
      EXPECT_EQ(communicator.Any(scratch.BytesMoved() > 0),
                way.splits_on_scratch != 0 || way.floors_in_memory < 1);
      EXPECT_GT(communicator.Sum(meter.Report().worklist_changes), 0U);
    });
  }

 private:
  OnDemandTables plain_;
  std::vector<std::shared_ptr<const MemoryTable>> tables_;
};

TEST_P(ScheduleTest, TheFineGrainCutsTheTableIntoManyTiles) {
  Geometry geometry(GetParam(), kFineGrain.tile_lines);
  geometry.Extend(kScheduleStones, Workers(1));
  EXPECT_GT(geometry.Tiles(kScheduleStones / 2 + 1).size(), 1U);
  EXPECT_GT(geometry.Tiles(kScheduleStones).size(), 10U);
  ExpectThePlainValues({1, 3, 0, 1});
}

TEST_P(ScheduleTest, WhateverIsOnScratch) {
  ExpectThePlainValues({1, 2, 0xffff, 0});
  ExpectThePlainValues({1, 2, 0x5555, 0.1});
  ExpectThePlainValues({1, 1, 0, 0});
}

TEST_P(ScheduleTest, AnyRanksInMemoryOrOnScratch) {
  ExpectThePlainValues({2, 2, 0, 1});
  ExpectThePlainValues({3, 1, 0xaaaa, 0.1});
  ExpectThePlainValues({5, 1, 0, 1});
}

INSTANTIATE_TEST_SUITE_P(Each, ScheduleTest, testing::ValuesIn(kAllRules),
                         [](const auto& each) { return std::string(RulesName(each.param)); });

TEST(CellGather, OfTwoSettlingsOfOneCellOnlyOneSeesAChange) {
  for (const bool on_scratch : {false, true}) {
    const TempFolder folder;
    ScratchFile scratch(folder.Path() / "scratch");
    Arena arena(1 << 20);
    Communicator alone;
    const Workers workers(2);
    const Context context{workers, BestKernels(), alone, arena, &scratch};
    const Geometry geometry(Rules::kAwari, context.grain.tile_lines);
    Meter meter({Rules::kAwari, 8});
    TableState table(context, geometry, {.stones = 8, .on_scratch = on_scratch ? ~0U : 0U},
                     {Plane::kValue}, 0, meter);
    const Split split{Plane::kValue, 4, 4};
    const Range rows{0, split.Rows()};
    const Panels worths = table.Hold(split, rows, TableState::Contents::kDiscard);
    std::fill(worths.Line(0), worths.Line(2), CellOf(0));
    table.Save(split, rows, worths);

    std::vector<Change> a = {{70, 99, Plane::kValue, 4, CellOf(0), CellOf(5)}};
    std::vector<Change> b = a;
    const std::vector lists = {&a, &b};
    CellGather gather(table);
    workers.Run([&] { gather.Settle(lists); });
    EXPECT_EQ(a[0].before + b[0].before, CellOf(0) + CellOf(-5));
    b[0].column = 98;
    gather.Read(lists);
    EXPECT_EQ(a[0].before, CellOf(-5));
    EXPECT_EQ(b[0].before, CellOf(0));
  }
}

}  // namespace
}  // namespace awari
