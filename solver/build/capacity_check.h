// Whether a build fits the memory and the disks, found out before it starts.
#pragma once

#include <optional>

#include "solver/build/build.h"

namespace awari {

// Empty if the bytes fit. `remedy` follows "Free some, ".
std::optional<Error> RefusalOfDisk(const std::filesystem::path& folder, std::uint64_t bytes,
                                   std::uint64_t free, std::string_view remedy);
// For a job that needs more bytes than the cap. `cause` is any further sentence.
Error RefusalOfMemory(int stones, std::uint64_t bytes, const Resources& resources,
                      std::string_view verb, std::string_view cause = "");

// What the places named in those options are like. The disk's speed is left at its default.
Conditions ConditionsOf(const BuildOptions& options);

// The room that there is when it is made, as seen from this rank's machine.
class Capacity {
 public:
  // `options` outlives it.
  explicit Capacity(const BuildOptions& options);

  // In the table folder: with the scratch, if that is on the same disk.
  std::uint64_t DiskBytes(const BuildPlan& plan) const;

  // Error(kOutOfMemory or kSystem), with the figures that would do, if the plan cannot fit.
  std::optional<Error> Refusal(const BuildPlan& plan) const;
  // For a plan that may have tables over the memory cap.
  bool HasDiskFor(const BuildPlan& plan) const { return !DiskRefusal(plan); }

 private:
  // Of this machine's ranks, unless the others' goes to the same disk.
  std::uint64_t ScratchBytes(const BuildPlan& plan) const;
  std::optional<Error> DiskRefusal(const BuildPlan& plan) const;

  const BuildOptions& options_;
  std::filesystem::path scratch_;
  bool on_one_disk_;
  std::uint64_t free_for_tables_;
  std::uint64_t free_for_scratch_;
  std::uint64_t left_by_an_earlier_build_;
};

}  // namespace awari
