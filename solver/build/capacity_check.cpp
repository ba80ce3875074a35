#include "solver/build/capacity_check.h"

#include <fmt/format.h>

#include <algorithm>

#include "solver/build/workspace.h"
#include "solver/runtime/disks.h"
#include "solver/runtime/machine.h"

namespace awari {
namespace {

constexpr std::uint64_t kGibibyte = 1 << 30;

// Rounded up, as an option would take it.
std::string SizeOption(std::uint64_t bytes) {
  if (bytes < 10 * kGibibyte) return fmt::format("{}M", PiecesOf(bytes, 1 << 20));
  return fmt::format("{}G", PiecesOf(bytes, kGibibyte));
}

// Rounded down.
std::string SizeAtLeast(std::uint64_t bytes) {
  return bytes < 10 * kGibibyte ? fmt::format("{}M", bytes >> 20)
                                : fmt::format("{}G", bytes / kGibibyte);
}

const std::filesystem::path& ScratchOf(const BuildOptions& options) {
  return options.scratch.empty() ? options.folder : options.scratch;
}

int RanksOnThisMachine(const BuildOptions& options) {
  return options.communicator == nullptr ? 1 : options.communicator->RanksOnThisMachine();
}

}  // namespace

std::optional<Error> RefusalOfDisk(const std::filesystem::path& folder, std::uint64_t bytes,
                                   std::uint64_t free, std::string_view remedy) {
  if (bytes <= free) return std::nullopt;
  return Error(ErrorCode::kSystem,
               fmt::format("{}: this needs {} of disk there, and {} are free. Free some, {}.",
                           folder.string(), SizeOption(bytes), SizeAtLeast(free), remedy));
}

Error RefusalOfMemory(int stones, std::uint64_t bytes, const Resources& resources,
                      std::string_view verb, std::string_view cause) {
  const std::string remedy = fmt::format(
      "{} or {} fewer stones.{}", resources.threads > 1 ? ", use fewer threads" : "", verb, cause);
  if (const std::uint64_t left = AddressSpaceLeftBeside(resources.threads + 1); left < bytes) {
    return {
        ErrorCode::kOutOfMemory,
        fmt::format("too little memory: {} stones need {}, and `ulimit -v` leaves {} beside the "
                    "program and its threads' stacks. Raise that limit{}",
                    stones, SizeOption(bytes), SizeAtLeast(left), remedy)};
  }
  return {
      ErrorCode::kOutOfMemory,
      fmt::format("too little memory: {} stones need at least --memory {}{}, and the cap is {}. "
                  "Raise it{}",
                  stones, SizeOption(bytes), resources.ranks > 1 ? " a rank" : "",
                  SizeAtLeast(resources.memory), remedy)};
}

Conditions ConditionsOf(const BuildOptions& options) {
  return {.free_memory = AvailableMemory() / RanksOnThisMachine(options),
          .scratch_is_memory = IsMemory(ScratchOf(options)),
          .checkpoint_seconds = options.checkpoint_seconds};
}

Capacity::Capacity(const BuildOptions& options)
    : options_(options),
      scratch_(ScratchOf(options)),
      on_one_disk_(OnOneDisk(options.folder, scratch_)),
      free_for_tables_(FreeBytes(options.folder)),
      free_for_scratch_(FreeBytes(scratch_)),
      left_by_an_earlier_build_(
          Workspace::BytesLeft(options.folder, options.scratch, options.rules)) {}

std::uint64_t Capacity::ScratchBytes(const BuildPlan& plan) const {
  const bool ours_alone = !on_one_disk_ && IsLocalDisk(scratch_);
  return ours_alone ? plan.ScratchBytes() / plan.resources.ranks * RanksOnThisMachine(options_)
                    : plan.ScratchBytes();
}

std::uint64_t Capacity::DiskBytes(const BuildPlan& plan) const {
  return plan.TableBytes() + (on_one_disk_ ? ScratchBytes(plan) : 0);
}

std::optional<Error> Capacity::DiskRefusal(const BuildPlan& plan) const {
  // A checkpoint that an interrupted build left there will be written over, not beside.
  std::uint64_t checkpoint = 0;
  for (const TablePlan& table : plan.tables)
    checkpoint = std::max(checkpoint, table.checkpoint_bytes);
  const std::uint64_t reused = std::min(checkpoint, left_by_an_earlier_build_);
  const std::uint64_t scratch = ScratchBytes(plan);
  if (on_one_disk_ && scratch > 0) {
    return RefusalOfDisk(
        options_.folder, DiskBytes(plan), free_for_tables_ + reused,
        fmt::format("choose another --db, or move the {} of scratch elsewhere by --scratch",
                    SizeOption(scratch)));
  }
  const auto of_tables =
      RefusalOfDisk(options_.folder, plan.TableBytes(), free_for_tables_, "or choose another --db");
  return of_tables ? of_tables
                   : RefusalOfDisk(scratch_, scratch, free_for_scratch_ + reused,
                                   "choose another --scratch, or raise --memory");
}

std::optional<Error> Capacity::Refusal(const BuildPlan& plan) const {
  if (plan.MemoryBytes() <= plan.resources.memory) return DiskRefusal(plan);
  std::string cause;
  if (IsMemory(scratch_)) {
    cause += fmt::format(
        " {} is itself in memory, so scratch there saves none: a --scratch on a disk may do.",
        scratch_.string());
  }
  return RefusalOfMemory(plan.tables.back().id.stones, plan.MemoryBytes(), plan.resources, "build",
                         cause);
}

}  // namespace awari
