#include "web/words_json.h"

#include <nlohmann/json.hpp>

#include "game/notation.h"

namespace awari {

Json WordedJson(const Answer& answer) {
  Json json = ToJson(answer);
  json["words"] = DescribeValue(answer.position, answer.bounds);
  if (answer.distance) {
    json["distance_words"] =
        DescribeDistance(answer.position, answer.bounds.lower, *answer.distance);
  }
  for (std::size_t rank = 0; rank < answer.moves.size(); ++rank) {
    const AnswerMove& move = answer.moves[rank];
    const auto result = ProvedResult(answer.position, move.bounds);
    json["moves"][rank].update({{"text", FormatPly(move.ply)},
                                {"result", result ? Json(ResultName(*result)) : Json()},
                                {"words", DescribeValue(answer.position, move.bounds)}});
  }
  return json;
}

Json WordedJson(const ReviewedMove& move, int south_lead) {
  const int sign = move.ply.side == Side::kSouth ? 1 : -1;
  const auto outlook = [&](Bounds bounds) -> Json {
    return {{"words", DescribeValue(move.position, bounds)},
            {"margin", south_lead + sign * bounds.estimate}};
  };
  Json json = ToJson(move);
  json["before"].update(outlook(move.best));
  json["after"].update(outlook(move.played));
  return json;
}

}  // namespace awari
