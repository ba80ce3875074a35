#include "solver/runtime/machine.h"

#include <gtest/gtest.h>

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

}  // namespace
}  // namespace awari
