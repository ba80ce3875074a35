// Builds on file systems that lack flock, or cannot sync a folder.
#include <gtest/gtest.h>
#include <sys/stat.h>

#include <cerrno>
#include <fstream>

#include "builds.h"
#include "solver/build/folder_lock.h"
#include "support/temp_folder.h"

namespace awari {
namespace {

class LimitedFileSystem : public testing::Test {
 protected:
  LimitedFileSystem() {
    system.flock = [this](int descriptor, int operation) {
      errno = flock_error;
      return errno != 0 ? -1 : RealFileSystem().flock(descriptor, operation);
    };
    system.fsync = [this](int descriptor) {
      struct stat status {};
      fstat(descriptor, &status);
      errno = S_ISDIR(status.st_mode) ? folder_sync_error : file_sync_error;
      return errno != 0 ? -1 : RealFileSystem().fsync(descriptor);
    };
  }

  BuildOptions Options(int stones) const {
    return {.folder = folder.Path(), .stones = stones, .file_system = &system};
  }
  void Build(int stones) const { BuildTables(Options(stones)); }

  int flock_error = 0;
  int folder_sync_error = 0;
  int file_sync_error = 0;
  FileSystem system = RealFileSystem();
  TempFolder folder;
  const std::filesystem::path claim = folder.Path() / ".awari.claim";
};

TEST_F(LimitedFileSystem, WithoutFlockItBuildsAndStillRefusesASecondBuild) {
  int stones = 0;
  for (const int error : {ENOSYS, ENOLCK, EOPNOTSUPP}) {
    flock_error = error;
    {
      const FolderLock first(folder.Path(), Rules::kAwari, system);
      EXPECT_EQ(CodeOfBuild(Options(++stones)), ErrorCode::kLocked);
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
    const FolderLock lock(folder.Path(), Rules::kAwari, system);
    std::ifstream(claim) >> numbering >> numbering;
  }
  std::ofstream(claim) << INT32_MAX << ' ' << numbering;
  EXPECT_NO_THROW(Build(1));
}

TEST_F(LimitedFileSystem, TheClaimOfAnotherMachineLapsesWhenItIsOld) {
  flock_error = ENOSYS;
  std::ofstream(claim) << INT32_MAX << " elsewhere";
  EXPECT_EQ(CodeOfBuild(Options(1)), ErrorCode::kLocked);
  std::filesystem::last_write_time(
      claim, std::filesystem::file_time_type::clock::now() - std::chrono::minutes(4));
  EXPECT_NO_THROW(Build(1));
}

TEST_F(LimitedFileSystem, AFolderNeedNotBeSyncableButOtherFailuresToSyncCount) {
  folder_sync_error = EINVAL;
  Build(3);
  EXPECT_EQ(TableBytes(folder.Path()).size(), 4U);
  folder_sync_error = EIO;
  EXPECT_EQ(CodeOfBuild(Options(4)), ErrorCode::kSystem);
  folder_sync_error = 0;
  file_sync_error = EINVAL;
  EXPECT_EQ(CodeOfBuild(Options(5)), ErrorCode::kSystem);
}

}  // namespace
}  // namespace awari
