#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <functional>
#include <map>
#include <string>

#include "db/folder.h"
#include "indexer/index.h"
#include "pack/pack.h"
#include "support/solved_tables.h"
#include "support/temp_folder.h"

namespace awari {

// Enough for a middle split of several bands, and for captures through three packed tables.
inline constexpr int kStones = kOptimised ? 10 : 8;

// The tables of 0 to kStones stones, each plain and packed. Made once for the whole program.
inline const std::filesystem::path& BothForms(Rules rules) {
  static std::map<Rules, TempFolder> folders;
  const auto [entry, is_new] = folders.try_emplace(rules);
  if (is_new) {
    BuildTables({.folder = entry->second.Path(), .rules = rules, .stones = kStones, .threads = 2});
    PackTables({.folder = entry->second.Path(), .rules = rules, .min_stones = 0, .threads = 2});
  }
  return entry->second.Path();
}

// A copy in which the tables from `first_packed` on are only packed, and the others only plain.
class MixedFolder : public TempFolder {
 public:
  MixedFolder(Rules rules, int first_packed) : rules_(rules) {
    for (int stones = 0; stones <= kStones; ++stones) {
      Copy(stones, stones >= first_packed ? Form::kPacked : Form::kPlain);
    }
  }

  std::filesystem::path Of(int stones, Form form = Form::kPlain) const {
    return TablePath(Path(), {rules_, stones}, form);
  }
  void Copy(int stones, Form form) const {
    std::filesystem::copy(TablePath(BothForms(rules_), {rules_, stones}, form), Of(stones, form));
  }
  TablebaseOptions Options() const { return {.folder = Path(), .rules = rules_}; }
  PackOptions Packing() const {
    return {
        .folder = Path(), .rules = rules_, .min_stones = kStones - 2, .remove = true, .threads = 2};
  }

 private:
  Rules rules_;
};

inline Bounds TrueBounds(Rules rules, const Board& board) {
  const MemoryTable& table = *SolvedTable({rules, board.Stones()});
  const auto of = [&](Plane plane) { return table[StoredPlane(rules, plane)][BoardIndex(board)]; };
  return Bounds::Of(of(Plane::kLower), of(Plane::kUpper), of(Plane::kValue));
}

// About that many, evenly spaced.
inline std::vector<Board> SomeBoards(int stones, std::uint64_t count = 1000) {
  std::vector<Board> boards;
  for (std::uint64_t index = 0; index < BoardCount(stones);
       index += BoardCount(stones) / count + 1) {
    boards.push_back(BoardAt(stones, index));
  }
  return boards;
}

inline auto FailsWith(ErrorCode code, const std::string& words) {
  return testing::Throws<Error>(
      testing::AllOf(testing::Property(&Error::Code, code),
                     testing::Property(&Error::what, testing::HasSubstr(words))));
}

}  // namespace awari
