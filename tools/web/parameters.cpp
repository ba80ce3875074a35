#include "web/parameters.h"

#include <algorithm>

#include "awari/error.h"
#include "cli/quantities.h"
#include "game/text.h"

namespace awari {

std::optional<std::string> Parameters::Text(const std::string& name) const {
  if (values_.count(name) > 1) {
    throw Error(ErrorCode::kBadInput, name + " is given more than once. Give one.");
  }
  const auto found = values_.find(name);
  return found == values_.end() ? std::nullopt : std::optional(found->second);
}

std::optional<std::uint64_t> Parameters::Count(const std::string& name, std::uint64_t least,
                                               std::uint64_t most) const {
  const auto text = Text(name);
  return text ? std::optional(ParseCount(name, *text, least, most)) : std::nullopt;
}

std::optional<bool> Parameters::Switch(const std::string& name, const std::string& choices) const {
  const auto text = Text(name);
  if (!text) return std::nullopt;
  const std::string word = LowerCase(*text);
  if (word == "1" || word == "true") return true;
  if (word == "0" || word == "false") return false;
  throw Error(ErrorCode::kBadInput, name + " is " + Quoted(*text) + ". Give " + choices + ".");
}

std::optional<std::chrono::milliseconds> Parameters::SearchTime() const {
  const auto text = Text("time");
  return text ? std::optional(std::min(ParseTime("time", *text), kMaxSearchTime)) : std::nullopt;
}

}  // namespace awari
