// Refuses a build that cannot fit, before it starts.
#include <fmt/format.h>
#include <sys/stat.h>

#include <algorithm>

#include "solver/build/build.h"
#include "solver/build/workspace.h"

namespace awari {
namespace {

constexpr std::uint64_t kGibibyte = 1 << 30;

// Rounded up, as an option would take it.
std::string SizeOption(std::uint64_t bytes) {
  if (bytes < 10 * kGibibyte) return fmt::format("{}M", PiecesOf(bytes, 1 << 20));
  return fmt::format("{}G", PiecesOf(bytes, kGibibyte));
}

// The folder itself or, if it is yet to be made, the nearest one above it.
std::filesystem::path NearestFolder(const std::filesystem::path& folder) {
  std::error_code error;
  std::filesystem::path path = std::filesystem::absolute(folder);
  while (!std::filesystem::exists(path, error) && path.has_relative_path())
    path = path.parent_path();
  return path;
}

void RequireDisk(const std::filesystem::path& folder, std::uint64_t bytes,
                 std::string_view remedy) {
  std::error_code error;
  const std::uint64_t free = std::filesystem::space(NearestFolder(folder), error).available;
  if (error || bytes <= free) return;
  const std::string have =
      free < 10 * kGibibyte ? fmt::format("{}M", free >> 20) : fmt::format("{}G", free / kGibibyte);
  throw Error(ErrorCode::kSystem,
              fmt::format("{}: this build needs {} of disk there, and {} are free. Free some, {}.",
                          folder.string(), SizeOption(bytes), have, remedy));
}

bool OnOneDisk(const std::filesystem::path& a, const std::filesystem::path& b) {
  struct stat of_a {
  }, of_b{};
  return stat(NearestFolder(a).c_str(), &of_a) == 0 && stat(NearestFolder(b).c_str(), &of_b) == 0 &&
         of_a.st_dev == of_b.st_dev;
}

}  // namespace

void RequireRoom(const BuildOptions& options, const BuildPlan& plan) {
  if (plan.MemoryBytes() > plan.resources.memory) {
    throw Error(ErrorCode::kOutOfMemory,
                fmt::format("too little memory: {} stones need at least --memory {}{}, and the cap "
                            "is {}M. Raise it{} or build fewer stones.",
                            plan.tables.back().id.stones, SizeOption(plan.MemoryBytes()),
                            plan.resources.ranks > 1 ? " a rank" : "", plan.resources.memory >> 20,
                            plan.resources.threads > 1 ? ", use fewer threads" : ""));
  }
  const std::filesystem::path& scratch = options.scratch.empty() ? options.folder : options.scratch;
  // What an interrupted build left there will be written over, not beside.
  std::uint64_t scratch_bytes = plan.ScratchBytes();
  scratch_bytes -=
      std::min(scratch_bytes, Workspace::BytesLeft(options.folder, options.scratch, options.rules));
  RequireDisk(options.folder, plan.DiskBytes(), "or choose another --db");
  if (OnOneDisk(options.folder, scratch)) {
    RequireDisk(
        options.folder, plan.DiskBytes() + scratch_bytes,
        fmt::format("or move the {} of scratch elsewhere by --scratch", SizeOption(scratch_bytes)));
  } else {
    RequireDisk(scratch, scratch_bytes, "choose another --scratch, or raise --memory");
  }
}

}  // namespace awari
