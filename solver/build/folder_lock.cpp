#include "solver/build/folder_lock.h"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <chrono>
#include <condition_variable>
#include <csignal>
#include <fstream>
#include <mutex>
#include <string>

#include "awari/error.h"
#include "game/rule_names.h"

namespace awari {
namespace {

constexpr std::chrono::seconds kClaimRenewal{10};
// Well above the minute for which an NFS client may remember a file's time.
constexpr std::chrono::minutes kClaimLife{3};

// Equal for two processes only if a process number means the same to both.
std::string ProcessNumbering() {
  std::string boot;
  std::ifstream("/proc/sys/kernel/random/boot_id") >> boot;
  std::error_code unknown;
  const std::string space = std::filesystem::read_symlink("/proc/self/ns/pid", unknown);
  return boot.empty() || unknown ? "" : boot + space;
}

bool HasLapsed(const std::filesystem::path& claim) {
  pid_t process = 0;
  std::string numbering;
  if (std::ifstream(claim) >> process >> numbering && numbering == ProcessNumbering()) {
    return kill(process, 0) != 0 && errno == ESRCH;
  }
  std::error_code absent;
  const auto renewed = std::filesystem::last_write_time(claim, absent);
  return !absent && std::filesystem::file_time_type::clock::now() - renewed > kClaimLife;
}

void KeepFresh(const std::stop_token& stop, const std::filesystem::path& claim) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any stopped;
  while (!stopped.wait_for(lock, stop, kClaimRenewal, [&] { return stop.stop_requested(); })) {
    utimensat(AT_FDCWD, claim.c_str(), nullptr, 0);
  }
}

}  // namespace

// The lock's file stays: removing it would let two builds lock two different files of one name.
FolderLock::FolderLock(const std::filesystem::path& folder, Rules rules,
                       const FileSystem& file_system)
    : lock_(folder / fmt::format(".{}.lock", RulesName(rules)), File::Mode::kUpdate, file_system),
      claim_(folder / fmt::format(".{}.claim", RulesName(rules))) {
  const File::Lock outcome = lock_.TryLock();
  const bool claims = outcome == File::Lock::kUnsupported;
  if (outcome == File::Lock::kTaken || (claims && Claim())) return;
  throw Error(ErrorCode::kLocked,
              fmt::format("{}: another build of the {} tables is at work there. Wait for it, or "
                          "choose another folder.{}",
                          folder.string(), RulesName(rules),
                          claims ? fmt::format(" If it has died, wait {} minutes or delete {}.",
                                               kClaimLife.count(), claim_.string())
                                 : ""));
}

bool FolderLock::Claim() {
  std::error_code gone_meanwhile;
  if (HasLapsed(claim_)) std::filesystem::remove(claim_, gone_meanwhile);
  const int descriptor = open(claim_.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
  if (descriptor < 0 && errno == EEXIST) return false;
  if (descriptor < 0) ThrowSystemError(claim_, "create", errno);
  close(descriptor);
  // Should this fail, the claim still holds by its time.
  std::ofstream(claim_) << getpid() << ' ' << ProcessNumbering() << '\n';
  renewer_ = std::jthread(KeepFresh, claim_);
  return true;
}

FolderLock::~FolderLock() {
  std::error_code lapses_by_itself;
  if (renewer_.joinable()) std::filesystem::remove(claim_, lapses_by_itself);
}

}  // namespace awari
