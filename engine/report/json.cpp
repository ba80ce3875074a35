#include "engine/report/json.h"

#include <cmath>
#include <nlohmann/json.hpp>

#include "game/notation.h"
#include "game/rule_names.h"

namespace awari {
namespace {

Json LetterJson(const Ply& ply) { return std::string(1, ply.Letter()); }

Json LettersJson(std::span<const Ply> plies) {
  Json letters = Json::array();
  for (const Ply& ply : plies) letters.push_back(LetterJson(ply));
  return letters;
}

Json ResultJson(std::optional<Result> result) {
  return result ? Json(ResultName(*result)) : Json();
}

Json EndingJson(Ending ending) {
  return ending == Ending::kNone ? Json() : Json(EndingName(ending));
}

// An ordered object copies its members whenever it grows.
Json ObjectWithRoom(std::size_t members) {
  Json json = Json::object();
  json.get_ref<Json::object_t&>().reserve(members);
  return json;
}

void AddPly(const Ply& ply, Json& json) {
  json["move"] = LetterJson(ply);
  json["sown"] = ply.sown;
  json["captured"] = ply.captured;
}

void AddBounds(Bounds bounds, Json& json) {
  json["exact"] = bounds.Exact();
  json["value"] = bounds.Exact() ? Json(bounds.lower) : Json();
  json["lower"] = bounds.lower;
  json["upper"] = bounds.upper;
  json["estimate"] = bounds.estimate;
}

}  // namespace

Json ToJson(const Score& score) {
  const auto stones = [](double number) {
    return number == std::floor(number) ? Json(static_cast<int>(number)) : Json(number);
  };
  return Json::array({stones(score.south), stones(score.north)});
}

Json ToJson(const Answer& answer) {
  Json json = ObjectWithRoom(18);
  json["rules"] = RulesName(answer.rules);
  json["position"] = FormatPosition(answer.position);
  json["stones"] = answer.position.board.Stones();
  AddBounds(answer.bounds, json);
  json["result"] = ResultJson(ProvedResult(answer.position, answer.bounds));
  json["over"] = answer.ending != Ending::kNone;
  if (answer.ending != Ending::kNone) json["ending"] = EndingJson(answer.ending);
  if (answer.missing) json["missing"] = *answer.missing;
  if (answer.with_best) {
    json["best"] = answer.moves.empty() ? Json() : LetterJson(answer.moves.front().ply);
  }
  if (!answer.progress) json["progress"] = false;
  if (answer.distance) json["distance"] = answer.distance->plies;
  if (answer.distance && !answer.distance->shortest) json["distance_shortest"] = false;
  Json& moves = json["moves"] = Json::array();
  for (const auto& [ply, bounds] : answer.moves) {
    Json& move = moves.emplace_back(ObjectWithRoom(8));
    AddPly(ply, move);
    AddBounds(bounds, move);
  }
  if (answer.line) {
    json["line"] = LettersJson(answer.line->plies);
    json["line_exact"] = answer.line->perfect;
    json["line_ending"] = EndingJson(answer.line->game.GetEnding());
    json["line_score"] = answer.line->Stopped() ? Json() : ToJson(answer.line->game.GetScore());
    if (answer.line->Stopped()) json["line_stopped"] = true;
  }
  return json;
}

Json ToJson(const ReviewedMove& move) {
  Json json;
  AddPly(move.ply, json);
  json["exact"] = move.exact;
  json["loss"] = move.loss;
  json["proved_loss"] = move.proved_loss;
  json["mistake"] = move.verdict == Verdict::kSound
                        ? Json()
                        : Json(move.verdict == Verdict::kProvedMistake ? "proved" : "estimated");
  AddBounds(move.best, json["before"]);
  json["before"]["result"] = ResultJson(move.result_before);
  AddBounds(move.played, json["after"]);
  json["after"]["result"] = ResultJson(move.result_after);
  if (!move.better.empty()) json["better"] = LettersJson(move.better);
  if (move.played_through != Ending::kNone) {
    json["played_through"] = EndingJson(move.played_through);
  }
  return json;
}

Json ToJson(const Record& record, const Replay& replay, std::span<const ReviewedMove> moves) {
  Json json;
  json["rules"] = RulesName(replay.game.GetRules());
  json["tags"] = Json::object();
  for (const Tag& tag : record.tags) json["tags"][tag.name] = tag.value;
  json["plies"] = replay.game.Plies().size();
  json["position"] = FormatPosition(replay.game.Current());
  json["over"] = replay.game.Over();
  json["ending"] = EndingJson(replay.game.GetEnding());
  json["score"] = ToJson(replay.game.GetScore());
  json["moves"] = Json::array();
  for (const ReviewedMove& move : moves) json["moves"].push_back(ToJson(move));
  if (!replay.fault.empty()) json["error"] = replay.fault;
  return json;
}

std::string JsonText(const Json& json) {
  return json.dump(/*indent=*/-1, ' ', /*ensure_ascii=*/false, Json::error_handler_t::replace);
}

}  // namespace awari
