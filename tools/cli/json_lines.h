#pragma once

#include <nlohmann/json.hpp>

#include "cli/output.h"

namespace awari {

using JsonObject = nlohmann::ordered_json;

// On a line of its own, at once.
inline void PrintObject(const JsonObject& object) {
  Print("{}\n", object.dump(-1, ' ', false, JsonObject::error_handler_t::replace));
  FlushOutput();
}

}  // namespace awari
