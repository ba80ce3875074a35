#pragma once

#include <array>
#include <filesystem>
#include <optional>

#include "awari/board.h"
#include "db/folder.h"

namespace awari {

// Where each table of a rule set is looked for. An empty path is nowhere.
class TableFiles {
 public:
  // `stand_in` takes the place of both files of its table.
  TableFiles(const std::filesystem::path& folder, Rules rules,
             const std::optional<TableFile>& stand_in) {
    for (TableId id{rules, 0}; id.stones <= kMaxStones; ++id.stones) {
      const bool in_folder = !folder.empty() && !(stand_in && stand_in->id == id);
      for (const Form form : kAllForms) {
        files_[id.stones][static_cast<int>(form)] = {id, form,
                                                     in_folder ? TablePath(folder, id, form) : ""};
      }
    }
    if (stand_in) files_[stand_in->id.stones][static_cast<int>(stand_in->form)] = *stand_in;
  }

  const TableFile& Of(int stones, Form form) const {
    return files_[stones][static_cast<int>(form)];
  }

 private:
  std::array<std::array<TableFile, kAllForms.size()>, kMaxStones + 1> files_;
};

}  // namespace awari
