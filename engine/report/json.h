// Answers and reviews for scripts, as the program and the web server both give them. The names of
// the fields are fixed; docs/commands.md explains them.
#pragma once

#include <nlohmann/json_fwd.hpp>
#include <span>
#include <string>

#include "engine/report/answer.h"
#include "engine/report/review.h"
#include "game/record.h"

namespace awari {

using Json = nlohmann::ordered_json;

Json ToJson(const Answer& answer);
Json ToJson(const ReviewedMove& move);
// [south, north], in whole numbers unless a stone was split.
Json ToJson(const Score& score);
// A whole game's review.
Json ToJson(const Record& record, const Replay& replay, std::span<const ReviewedMove> moves);

// On one line, without its end. Bytes of users' text that are not UTF-8 are replaced.
std::string JsonText(const Json& json);

}  // namespace awari
