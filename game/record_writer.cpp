#include <algorithm>
#include <array>

#include "awari/error.h"
#include "game/notation.h"
#include "game/record.h"
#include "game/text.h"

namespace awari {
namespace {

std::string VariantOf(Rules rules) {
  constexpr std::array<const char*, kAllRules.size()> kVariants = {"Awari", "Zodi", "Oware Abapa"};
  return kVariants[static_cast<int>(rules)];
}

std::string TagLine(const Tag& tag) {
  const auto fits_a_name = [](char c) { return IsDigit(c) || c == '_' || (c >= 'a' && c <= 'z'); };
  if (tag.name.empty() || !std::ranges::all_of(LowerCase(tag.name), fits_a_name)) {
    throw Error(ErrorCode::kBadInput,
                Quoted(tag.name) + " cannot name a tag. Use letters, digits and '_'.");
  }
  std::string line = '[' + tag.name + " \"";
  for (const char c : Printable(tag.value)) {
    if (c == '"' || c == '\\') line += '\\';
    line += c;
  }
  return line + "\"]\n";
}

std::string MoveText(const Game& game, const std::string& result) {
  constexpr std::size_t kLineWidth = 79;
  std::string text;
  std::size_t line_begin = 0;
  const auto add = [&](const std::string& word) {
    if (text.size() - line_begin + 1 + word.size() > kLineWidth) {
      text += '\n';
      line_begin = text.size();
    } else if (!text.empty()) {
      text += ' ';
    }
    text += word;
  };
  for (std::size_t at = 0; at < game.Plies().size(); ++at) {
    add((at % 2 == 0 ? std::to_string(MoveNumber(at)) + ". " : "") +
        FormatOgnPly(game.Plies()[at]));
  }
  add(result);
  return text + '\n';
}

}  // namespace

std::string FormatRecord(const Game& game, std::span<const Tag> tags) {
  const std::string result =
      game.Over() && game.Start().stores ? FormatScore(game.GetScore()) : "*";
  std::string text = TagLine({"Variant", VariantOf(game.GetRules())});
  for (const Tag& tag : tags) {
    const std::string name = LowerCase(tag.name);
    if (name != "variant" && name != "result" && name != "fen") text += TagLine(tag);
  }
  text += TagLine({"Result", result});
  if (game.Start() != StartPosition()) text += TagLine({"FEN", FormatPosition(game.Start())});
  return text + '\n' + MoveText(game, result);
}

}  // namespace awari
