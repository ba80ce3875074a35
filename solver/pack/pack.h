// Packs the plain tables of a folder. db/packed/ has what that means.
#pragma once

#include <array>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "awari/board.h"
#include "solver/build/build.h"

namespace awari {

enum class PackStage : std::uint8_t { kSampling, kFitting, kEncoding, kChecking };

inline constexpr std::array<std::string_view, 4> kPackStageNames = {"sampling", "fitting",
                                                                    "encoding", "checking"};

// What is to be done to one plain table. The sizes and times are estimates.
struct PackStep {
  TableId id;
  bool packed_already = false;  // and so to be checked, and packed again only if that fails
  std::uint64_t plain_bytes = 0;
  std::uint64_t packed_bytes = 0;
  std::array<double, kPackStageNames.size()> stage_seconds{};

  double Seconds() const;
};

struct PackPlan {
  Resources resources;
  // Largest first. A table needs only smaller ones to be packed, so its plain file can go at once.
  std::vector<PackStep> steps;
  std::uint64_t memory_bytes = 0;   // above the cap if it cannot keep to that
  std::uint64_t arena_bytes = 0;    // the part of that which holds bands
  std::uint64_t disk_bytes = 0;     // the most that the folder grows by at any time
  std::uint64_t unbuilt_bytes = 0;  // of the tables that a build must write before that

  double Seconds() const;
};

struct PackProgress {
  TableId table;
  PackStage stage = PackStage::kSampling;
  double share_done = 0;  // of the whole job's expected time
};

struct PackReport {
  TableId id;
  bool packed_already = false;
  bool plain_removed = false;
  std::uint64_t plain_bytes = 0;
  std::uint64_t packed_bytes = 0;
  double seconds = 0;
};

struct PackOptions {
  std::filesystem::path folder;
  Rules rules = Rules::kAwari;
  std::optional<int> min_stones;  // empty: those worth packing, and any that is packed already
  int stones = kMaxStones;
  bool remove = false;          // each plain file, once its packed one has passed every check
  int threads = 0;              // 0: as many as are available
  std::uint64_t memory = 0;     // caps resident memory; 0: three quarters of what is available
  std::string instruction_set;  // empty: the best; the files are the same with any

  const std::atomic<bool>* stop = nullptr;
  const FileSystem* file_system = &RealFileSystem();  // of the packed files and the folder's lock
  std::optional<Grain> grain;                         // empty: that which suits the threads

  // All optional, and called on the calling thread. What they throw ends the job cleanly.
  std::function<void(const Error&)> on_damage;  // to a packed file, which is then made again
  std::function<void(const PackPlan&)> on_plan;
  std::function<void(const PackProgress&)> on_progress;  // often
  std::function<void(const PackReport&)> on_table;
};

// Packs the plain tables of `min_stones` to `stones` stones that the folder has. However it ends,
// every table is whole in one form or both, and calling it again goes on. Throws Error.
void PackTables(const PackOptions& options);

}  // namespace awari
