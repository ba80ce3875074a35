// Builds on file systems that lack flock, or cannot sync a folder. The linker sends those two calls
// of the libraries under test through the functions here.
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <atomic>
#include <cerrno>
#include <fstream>

#include "builds.h"
#include "solver/folder_lock.h"
#include "support/temp_folder.h"

namespace {

std::atomic<int> flock_error = 0;
std::atomic<int> folder_sync_error = 0;
std::atomic<int> file_sync_error = 0;

}  // namespace

// NOLINTBEGIN(bugprone-reserved-identifier): the linker chooses these names.
extern "C" {
int __real_flock(int descriptor, int operation);
int __real_fsync(int descriptor);

int __wrap_flock(int descriptor, int operation) {
  errno = flock_error;
  return errno != 0 ? -1 : __real_flock(descriptor, operation);
}

int __wrap_fsync(int descriptor) {
  struct stat status {};
  fstat(descriptor, &status);
  errno = S_ISDIR(status.st_mode) ? folder_sync_error : file_sync_error;
  return errno != 0 ? -1 : __real_fsync(descriptor);
}
}
// NOLINTEND(bugprone-reserved-identifier)

namespace awari {
namespace {

class LimitedFileSystem : public testing::Test {
 protected:
  void TearDown() override { flock_error = folder_sync_error = file_sync_error = 0; }

  void Build(int stones) const { BuildTables({.folder = folder.Path(), .stones = stones}); }

  TempFolder folder;
  const std::filesystem::path claim = folder.Path() / ".awari.claim";
};

TEST_F(LimitedFileSystem, WithoutFlockItBuildsAndStillRefusesASecondBuild) {
  int stones = 0;
  for (const int error : {ENOSYS, ENOLCK, EOPNOTSUPP}) {
    flock_error = error;
    {
      const FolderLock first(folder.Path(), Rules::kAwari);
      EXPECT_EQ(CodeOfBuild({.folder = folder.Path(), .stones = ++stones}), ErrorCode::kLocked);
    }
    Build(stones);
    EXPECT_EQ(std::ssize(TableBytes(folder.Path())), stones + 1);
    EXPECT_FALSE(std::filesystem::exists(claim));
  }
}

TEST_F(LimitedFileSystem, TheClaimOfABuildThatIsGoneLapsesAtOnce) {
  flock_error = ENOSYS;
  std::string numbering;
  {
    const FolderLock lock(folder.Path(), Rules::kAwari);
    std::ifstream(claim) >> numbering >> numbering;
  }
  std::ofstream(claim) << INT32_MAX << ' ' << numbering;
  EXPECT_NO_THROW(Build(1));
}

TEST_F(LimitedFileSystem, TheClaimOfAnotherMachineLapsesWhenItIsOld) {
  flock_error = ENOSYS;
  std::ofstream(claim) << INT32_MAX << " elsewhere";
  EXPECT_EQ(CodeOfBuild({.folder = folder.Path(), .stones = 1}), ErrorCode::kLocked);
  std::filesystem::last_write_time(
      claim, std::filesystem::file_time_type::clock::now() - std::chrono::minutes(4));
  EXPECT_NO_THROW(Build(1));
}

TEST_F(LimitedFileSystem, AFolderNeedNotBeSyncableButOtherFailuresToSyncCount) {
  folder_sync_error = EINVAL;
  Build(3);
  EXPECT_EQ(TableBytes(folder.Path()).size(), 4U);
  folder_sync_error = EIO;
  EXPECT_EQ(CodeOfBuild({.folder = folder.Path(), .stones = 4}), ErrorCode::kSystem);
  folder_sync_error = 0;
  file_sync_error = EINVAL;
  EXPECT_EQ(CodeOfBuild({.folder = folder.Path(), .stones = 5}), ErrorCode::kSystem);
}

}  // namespace
}  // namespace awari
