// What a power cut would leave of a build, at the worst moments.
#include <gtest/gtest.h>

#include <mutex>
#include <set>

#include "builds.h"
#include "db/folder.h"
#include "support/temp_folder.h"
#include "thread_communicator.h"

namespace awari {
namespace {

// Passes every call on, and keeps beside it what has surely reached the disk. A write has only once
// its own descriptor is synced, as when ranks are on different machines. A new name may reach the
// disk at once, but surely has only once its folder is synced.
class ForgetfulDisk {
 public:
  ForgetfulDisk() {
    system_.open = [this](const char* path, int flags, mode_t mode) {
      const std::lock_guard lock(mutex_);
      const int descriptor = RealFileSystem().open(path, flags, mode);
      open_[descriptor] = {path};
      return descriptor;
    };
    system_.pwrite = [this](int descriptor, const void* bytes, std::size_t count, off_t offset) {
      const std::lock_guard lock(mutex_);
      open_[descriptor].unsynced.emplace_back(offset,
                                              std::string(static_cast<const char*>(bytes), count));
      return RealFileSystem().pwrite(descriptor, bytes, count, offset);
    };
    system_.fsync = [this](int descriptor) {
      const std::lock_guard lock(mutex_);
      Sync(open_[descriptor]);
      return 0;
    };
    system_.rename = [this](const char* from, const char* to) {
      const std::lock_guard lock(mutex_);
      when_named_[std::filesystem::path(to).filename()] = synced_[from];
      unsynced_names_.insert(to);
      return RealFileSystem().rename(from, to);
    };
  }

  const FileSystem& System() const { return system_; }
  // What each file would hold if the power went just as it got its name.
  const std::map<std::string, std::string>& WhenNamed() const { return when_named_; }
  bool SurelyHas(const std::filesystem::path& file) {
    const std::lock_guard lock(mutex_);
    return when_named_.contains(file.filename()) && !unsynced_names_.contains(file);
  }

 private:
  struct Opened {
    std::filesystem::path path;
    std::vector<std::pair<std::size_t, std::string>> unsynced;
  };

  void Sync(Opened& opened) {
    std::erase_if(unsynced_names_,
                  [&](const auto& name) { return name.parent_path() == opened.path; });
    std::string& file = synced_[opened.path];
    for (const auto& [offset, bytes] : std::exchange(opened.unsynced, {})) {
      file.resize(std::max(file.size(), offset + bytes.size()));
      file.replace(offset, bytes.size(), bytes);
    }
  }

  FileSystem system_ = RealFileSystem();
  std::mutex mutex_;
  std::map<int, Opened> open_;
  std::map<std::filesystem::path, std::string> synced_;
  std::map<std::string, std::string> when_named_;
  std::set<std::filesystem::path> unsynced_names_;
};

TEST(PowerCut, LeavesEveryNamedTableWholeAndEveryReportedTableNamed) {
  constexpr int kStones = 8;
  const TempFolder plain;
  BuildTables({.folder = plain.Path(), .rules = Rules::kOware, .stones = kStones, .threads = 1});
  for (const int ranks : {1, 3}) {
    const TempFolder folder;
    ForgetfulDisk disk;
    int reported = 0;
    ThreadCommunicator::Run(ranks, [&](Communicator& communicator) {
      BuildTables({.folder = folder.Path(),
                   .rules = Rules::kOware,
                   .stones = kStones,
                   .threads = ranks == 1 ? 2 : 1,
                   .file_system = &disk.System(),
                   .communicator = &communicator,
                   .on_table = [&](const TableReport& report) {
                     if (!communicator.Leads()) return;
                     EXPECT_TRUE(disk.SurelyHas(TablePath(folder.Path(), report.id)));
                     ++reported;
                   }});
    });
    EXPECT_EQ(reported, kStones + 1);
    EXPECT_TRUE(disk.WhenNamed() == TableBytes(plain.Path())) << ranks << " ranks";
  }
}

}  // namespace
}  // namespace awari
