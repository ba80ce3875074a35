// What must hold of the readers of positions and records on any bytes at all: they give a game that
// can be written and read back, or Error(kBadInput). Each check throws if that fails.
#pragma once

#include <optional>
#include <stdexcept>
#include <string_view>

#include "awari/error.h"
#include "game/notation.h"
#include "game/record.h"

namespace awari {

template <typename Read>
auto UnlessRefused(const Read& read) -> std::optional<decltype(read())> {
  try {
    return read();
  } catch (const Error& error) {
    if (error.Code() != ErrorCode::kBadInput) throw;
    return {};
  }
}

inline void RequireSameGame(const Game& game, const Game& reread) {
  const Stores stores = game.Start().stores.value_or(Stores{});
  if (game.Start().board.Stones() + stores.south + stores.north > kMaxStones) {
    throw std::logic_error("too many stones in " + FormatSetup(game));
  }
  if (game.Start() != reread.Start() || game.Plies() != reread.Plies()) {
    throw std::logic_error(FormatSetup(game) + " read back as " + FormatSetup(reread));
  }
}

inline void CheckPositionReader(std::string_view text) {
  for (const Rules rules : kAllRules) {
    const auto game = UnlessRefused([&] { return PlaySetup(rules, ParseSetup(text)); });
    if (game) RequireSameGame(*game, PlaySetup(rules, ParseSetup(FormatSetup(*game))));
  }
}

inline void CheckRecordReader(std::string_view text) {
  const auto records = UnlessRefused([&] { return ParseRecords(text); });
  if (!records) return;
  for (const Record& record : *records) {
    const Rules rules = record.rules.value_or(Rules::kAwari);
    const Game game = ReplayRecord(rules, record).game;
    const auto written = UnlessRefused([&] { return FormatRecord(game, record.tags); });
    if (written) RequireSameGame(game, ReplayRecord(rules, ParseRecords(*written).at(0)).game);
  }
}

}  // namespace awari
