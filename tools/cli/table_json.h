#pragma once

#include <nlohmann/json.hpp>

#include "db/table_file.h"

namespace awari {

// One entry of `awari stats --json`, from the table's header alone.
nlohmann::ordered_json TableJson(const TableFile& table);

}  // namespace awari
