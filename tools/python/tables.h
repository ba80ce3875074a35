#pragma once

#include <atomic>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>

#include "arrays.h"
#include "probe/lookup/tablebase.h"
#include "solver/build/on_demand_tables.h"

namespace awari::python {

inline constexpr std::int8_t kNoValue = INT8_MIN;

struct Stop {
  std::atomic<bool> flag = false;
};

// What stands behind awari.Database. Each call releases the interpreter lock to work.
class Tables {
 public:
  Tables(const std::string& folder, const std::string& rules, std::int64_t resident_bytes,
         std::int64_t cache_bytes);

  void Preload() const;
  void Refresh() const { tables_.Refresh(); }
  int CoveredStones() const { return tables_.CoveredStones(); }
  // The answer as JSON.
  std::string Query(const std::string& text, std::optional<double> seconds,
                    std::optional<std::uint64_t> nodes, bool exact, bool line,
                    const Stop& stop) const;
  // Lower bounds, upper bounds and estimates along the first axis; kNoValue where there are none.
  py::array_t<std::int8_t> Values(const py::array& array) const;
  // The same for each pit, and whether its move is legal.
  py::tuple Moves(const py::array& array) const;
  py::array_t<std::int8_t> Table(std::int64_t stones, const std::optional<std::string>& plane);

 private:
  OnDemandTables small_tables_;
  Tablebase tables_;
};

}  // namespace awari::python
