#pragma once

#include <nlohmann/json.hpp>

#include "db/reader.h"

namespace awari {

// One entry of `awari stats --json`, from the table's header alone.
nlohmann::ordered_json TableJson(const TableReader& table);

}  // namespace awari
