#include "web/game_json.h"

#include <algorithm>
#include <nlohmann/json.hpp>
#include <vector>

#include "game/notation.h"
#include "game/rule_names.h"

namespace awari {
namespace {

Pits PitsFromSouth(const Position& position) {
  return Board{position.Row(Side::kSouth), position.Row(Side::kNorth)}.ToPits();
}

Json FrameJson(const Game& game, const Stores& stores) {
  const Position position = game.Current();
  Json refusals = Json::array();
  for (int pit = 0; pit < kRowPits; ++pit) {
    const auto reason = game.WhyIllegal(pit);
    refusals.push_back(reason ? Json(*reason) : Json());
  }
  Json ending;
  if (game.Over()) {
    ending = {{"reason", EndingName(game.GetEnding())},
              {"text", DescribeEnding(game)},
              {"score", ToJson(game.GetScore())}};
  }
  return {{"position", FormatPosition(position)},
          {"pits", PitsFromSouth(position)},
          {"stores", {stores.south, stores.north}},
          {"turn", SideName(position.side)},
          {"refusals", refusals},
          {"ending", ending}};
}

Json PlyJson(const Ply& ply, const Position& after) {
  const std::vector<int> path = SownPits(ply);

  // Only a capture empties a pit that was sown into.
  const Pits pits = PitsFromSouth(after);
  std::vector<int> taken;
  for (int pit = kBoardPits - 1; pit >= 0; --pit) {
    if (pits[pit] == 0 && std::count(path.begin(), path.end(), pit) > 0) taken.push_back(pit);
  }
  return {{"move", std::string(1, ply.Letter())},
          {"text", FormatPly(ply)},
          {"side", SideName(ply.side)},
          {"pit", ply.Origin()},
          {"path", path},
          {"captured", ply.captured},
          {"taken", taken}};
}

}  // namespace

Json FramesJson(const Game& game) {
  Game replay(game.GetRules(), game.Start());
  Stores stores = game.Start().stores.value_or(Stores{});
  Json frames = Json::array({FrameJson(replay, stores)});
  Json plies = Json::array();
  for (const Ply& ply : game.Plies()) {
    replay.PlayOn(ply.pit);
    stores[ply.side] += ply.captured;
    frames.push_back(FrameJson(replay, stores));
    plies.push_back(PlyJson(ply, replay.Current()));
  }
  return {{"rules", RulesName(game.GetRules())},
          {"stores_known", game.Start().stores.has_value()},
          {"frames", std::move(frames)},
          {"plies", std::move(plies)}};
}

}  // namespace awari
