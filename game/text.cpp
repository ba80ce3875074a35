#include "game/text.h"

#include <algorithm>
#include <array>
#include <utility>

#include "awari/error.h"

namespace awari {

std::string LowerCase(std::string_view text) {
  std::string lower(text);
  for (char& c : lower) c = LowerCase(c);
  return lower;
}

std::string_view Trimmed(std::string_view text) {
  const std::size_t first = text.find_first_not_of(kBlanks);
  if (first == std::string_view::npos) return {};
  return text.substr(first, text.find_last_not_of(kBlanks) - first + 1);
}

std::vector<std::string_view> SplitWords(std::string_view text, std::string_view separators) {
  std::vector<std::string_view> words;
  for (std::size_t at = text.find_first_not_of(separators); at != std::string_view::npos;) {
    const std::size_t end = text.find_first_of(separators, at);
    words.push_back(text.substr(at, end - at));
    at = text.find_first_not_of(separators, end);
  }
  return words;
}

std::pair<std::string, std::string_view> SplitFirstWord(std::string_view text) {
  text = Trimmed(text);
  const std::size_t end = std::min(text.find_first_of(kBlanks), text.size());
  return {LowerCase(text.substr(0, end)), Trimmed(text.substr(end))};
}

std::string PlainPunctuation(std::string_view text) {
  using Replacement = std::pair<std::string_view, std::string_view>;
  static constexpr std::array<Replacement, 11> kReplacements = {{
      {kByteOrderMark, ""},
      {"\u00A0", " "},
      {"\u202F", " "},
      {"\u2013", "-"},
      {"\u2014", "-"},
      {"\u2212", "-"},
      {"\u2018", "'"},
      {"\u2019", "'"},
      {"\u201C", "\""},
      {"\u201D", "\""},
      {"\u2026", "..."},
  }};
  std::string plain;
  plain.reserve(text.size());
  while (!text.empty()) {
    Replacement step = {text.substr(0, 1), text.substr(0, 1)};
    if (static_cast<unsigned char>(text[0]) >= 0x80) {
      for (const Replacement& replacement : kReplacements) {
        if (text.starts_with(replacement.first)) step = replacement;
      }
    }
    plain += step.second;
    text.remove_prefix(step.first.size());
  }
  return plain;
}

void RequireText(std::string_view text) {
  if (text.find('\0') == std::string_view::npos) return;
  throw Error(ErrorCode::kBadInput, "it is UTF-16 or not text at all. Save it as UTF-8.");
}

std::string Printable(std::string_view text) {
  std::string printable(text);
  for (char& c : printable) {
    if (kBlanks.find(c) != std::string_view::npos) c = ' ';
    if (static_cast<unsigned char>(c) < ' ' || c == '\x7F') c = '?';
  }
  return printable;
}

std::string Quoted(std::string_view text) {
  constexpr std::size_t kMostBytes = 60;
  std::size_t kept = std::min(text.size(), kMostBytes);
  // Not in the middle of a UTF-8 character.
  while (kept > 0 && kept < text.size() && (text[kept] & 0xC0) == 0x80) --kept;
  return '\'' + Printable(text.substr(0, kept)) + (kept < text.size() ? "...'" : "'");
}

}  // namespace awari
