#include "web/http.h"

#include <algorithm>
#include <charconv>
#include <nlohmann/json.hpp>

#include "engine/report/json.h"
#include "game/text.h"

namespace awari {
namespace {

// A '%' without two hexadecimal digits stands for itself.
std::string PercentDecoded(std::string_view text) {
  std::string plain;
  for (std::size_t at = 0; at < text.size(); ++at) {
    const char* const digits = &text[at] + 1;
    std::uint8_t byte = 0;
    const bool escaped = text[at] == '%' && at + 2 < text.size() &&
                         std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
    plain += escaped ? static_cast<char>(byte) : text[at] == '+' ? ' ' : text[at];
    if (escaped) at += 2;
  }
  return plain;
}

std::pair<std::string_view, std::string_view> SplitAt(std::string_view text, char separator) {
  const std::size_t at = std::min(text.find(separator), text.size());
  return {text.substr(0, at), text.substr(std::min(at + 1, text.size()))};
}

}  // namespace

void HttpRequest::SetTarget(std::string_view target) {
  const auto [place, query] = SplitAt(target, '?');
  path = PercentDecoded(place);
  for (const std::string_view parameter : SplitWords(query, "&")) {
    const auto [name, value] = SplitAt(parameter, '=');
    parameters.emplace(PercentDecoded(name), PercentDecoded(value));
  }
}

HttpResponse HttpResponse::Failure(int status, const std::string& message) {
  return {.status = status, .body = JsonText({{"error", message}}) + '\n'};
}

}  // namespace awari
