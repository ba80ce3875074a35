#pragma once

#include <nlohmann/json.hpp>

#include "db/header.h"

namespace awari {

// One entry of `awari stats --json`. A hash that the header lacks is null.
nlohmann::ordered_json TableJson(const std::filesystem::path& file, const TableHeader& header);

}  // namespace awari
