#include "solver/runtime/machine.h"

#include <gtest/gtest.h>
#include <sched.h>

#include <fstream>

#include "support/temp_folder.h"

namespace awari {
namespace {

class MachineTest : public testing::Test {
 protected:
  void SetUp() override { Put("proc/meminfo", "MemTotal: 9000 kB\nMemAvailable:    8000 kB\n"); }

  void Put(const std::string& name, const std::string& text) const {
    std::filesystem::create_directories((root.Path() / name).parent_path());
    std::ofstream(root.Path() / name) << text;
  }

  TempFolder root;
};

TEST_F(MachineTest, WithoutLimitsAllThatIsAvailableCounts) {
  Put("proc/self/cgroup", "0::/job\n");
  Put("sys/fs/cgroup/job/memory.max", "max\n");
  Put("sys/fs/cgroup/job/cpu.max", "max 100000\n");
  EXPECT_EQ(AvailableMemory(root.Path()), 8000U * 1024);
  EXPECT_EQ(AvailableThreads(root.Path()), AvailableThreads(root.Path() / "nowhere"));
}

TEST_F(MachineTest, ALimitOnAGroupAboveCountsAndThePageCacheDoesNot) {
  Put("proc/self/cgroup", "0::/job/step\n");
  Put("sys/fs/cgroup/job/memory.max", "5000\n");
  Put("sys/fs/cgroup/job/memory.current", "3000\n");
  Put("sys/fs/cgroup/job/memory.stat",
      "anon 700\nshmem 300\ninactive_file 500\nactive_file 1500\n");
  Put("sys/fs/cgroup/job/cpu.max", "50000 100000\n");
  EXPECT_EQ(AvailableMemory(root.Path()), 4000U);
  EXPECT_EQ(AvailableThreads(root.Path()), 1);
}

TEST_F(MachineTest, TheOlderControlGroupsCountToo) {
  Put("proc/self/cgroup", "5:memory:/box\n3:cpu,cpuacct:/box\n");
  Put("sys/fs/cgroup/memory/memory.limit_in_bytes", "6000\n");
  Put("sys/fs/cgroup/memory/memory.usage_in_bytes", "5000\n");
  Put("sys/fs/cgroup/memory/memory.stat",
      "active_file 1\ntotal_inactive_file 1000\ntotal_active_file 4000\n");
  Put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_quota_us", "100000\n");
  Put("sys/fs/cgroup/cpu,cpuacct/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(AvailableMemory(root.Path()), 6000U);
  EXPECT_EQ(AvailableThreads(root.Path()), 1);
}

TEST_F(MachineTest, OnlyTheMemoryNodesOfOurProcessorsCount) {
  EXPECT_TRUE(MemoryNodes(root.Path()).empty());
  const std::string ours = "/cpu" + std::to_string(sched_getcpu()) + "/online";
  Put("sys/devices/system/node/node10" + ours, "1");
  Put("sys/devices/system/node/node2" + ours, "1");
  Put("sys/devices/system/node/node3/cpu99999/online", "1");
  Put("sys/devices/system/node/possible", "0-10");
  EXPECT_EQ(MemoryNodes(root.Path()), (std::vector{2, 10}));
}

}  // namespace
}  // namespace awari
