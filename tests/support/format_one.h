// Writes tables as release 1 did, from docs/format.md.
#pragma once

#include <filesystem>
#include <span>
#include <vector>

#include "db/file.h"
#include "db/header.h"

namespace awari {

class FormatOneFile {
 public:
  static constexpr std::size_t kBlockValues = 8192;

  FormatOneFile(const std::filesystem::path& folder, TableId id);

  // Leaves a hole in the file where the blocks before that one would be.
  void SkipTo(std::uint64_t block);
  void AddBlock(std::span<const std::int8_t> values);
  // Gives the file its name.
  void Finish(const std::vector<PlaneSummary>& planes);

 private:
  void WritePage();

  std::filesystem::path path_;
  File file_;
  TableId id_;
  std::uint64_t planes_;
  std::uint64_t header_bytes_;
  std::uint64_t index_bytes_;
  std::uint64_t end_;
  std::uint64_t page_ = 0;
  std::vector<std::uint32_t> checksums_;  // of that page's blocks so far
  std::vector<std::uint16_t> lengths_;
};

}  // namespace awari
