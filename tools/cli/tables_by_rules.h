#pragma once

#include <array>
#include <filesystem>
#include <memory>
#include <utility>

#include "cli/open_tablebase.h"

namespace awari {

// A folder's tables for a command whose input may change the rules from one item to the next.
class TablesByRules {
 public:
  TablesByRules(std::filesystem::path folder, TableMemory memory)
      : folder_(std::move(folder)), memory_(memory) {}

  // Opened on first use, and valid for as long as this object.
  const Tablebase& operator[](Rules rules) {
    auto& tables = tables_[static_cast<int>(rules)];
    if (!tables) tables = OpenTablebase(folder_, rules, memory_);
    return *tables;
  }

  // See Tablebase::Refresh.
  void Refresh() const {
    for (const auto& tables : tables_) {
      if (tables) tables->Refresh();
    }
  }

 private:
  std::filesystem::path folder_;
  TableMemory memory_;
  std::array<std::shared_ptr<Tablebase>, kAllRules.size()> tables_;
};

}  // namespace awari
