#include "cli/quantities.h"

#include <fmt/format.h>

#include <array>
#include <charconv>
#include <cmath>
#include <optional>

#include "awari/error.h"
#include "game/text.h"

namespace awari {
namespace {

struct Quantity {
  double number = 0;
  std::string unit;  // in lower case
};

std::optional<Quantity> SplitQuantity(std::string_view text) {
  text = Trimmed(text);
  if (text.empty() || !(IsDigit(text[0]) || text[0] == '.')) return {};
  Quantity quantity;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), quantity.number,
                                            std::chars_format::fixed);
  if (error != std::errc()) return {};
  quantity.unit = LowerCase(Trimmed(text.substr(end - text.data())));
  return quantity;
}

std::optional<double> BytesOfUnit(std::string_view unit) {
  if (unit.empty() || unit == "b") return 1;
  const std::size_t power = std::string_view("kmgt").find(unit[0]);
  unit.remove_prefix(1);
  if (power == std::string_view::npos) return {};
  if (!unit.empty() && unit != "b" && unit != "i" && unit != "ib") return {};
  return std::pow(1024.0, power + 1);
}

std::optional<double> MillisecondsOfUnit(std::string_view unit) {
  if (unit == "ms") return 1;
  if (unit == "s" || unit == "sec") return 1e3;
  if (unit == "m" || unit == "min") return 60e3;
  if (unit == "h") return 3600e3;
  return {};
}

Error WrongQuantity(std::string_view what, std::string_view text, std::string_view wanted) {
  return {ErrorCode::kBadInput,
          fmt::format("{} is {}, but must be {}.", what, Quoted(text), wanted)};
}

}  // namespace

std::uint64_t ParseCount(std::string_view what, std::string_view text, std::uint64_t least,
                         std::uint64_t most) {
  const std::string_view digits = Trimmed(text);
  const char* const last = digits.data() + digits.size();
  std::uint64_t count = 0;
  const auto [end, error] = std::from_chars(digits.data(), last, count);
  if (error == std::errc() && end == last && least <= count && count <= most) return count;
  throw WrongQuantity(what, text, fmt::format("a whole number from {} to {}", least, most));
}

std::uint64_t ParseBytes(std::string_view what, std::string_view text) {
  constexpr double kMostBytes = 0x1p60;
  if (const auto quantity = SplitQuantity(text)) {
    const auto scale = BytesOfUnit(quantity->unit);
    if (scale && quantity->number * *scale <= kMostBytes) {
      return static_cast<std::uint64_t>(quantity->number * *scale);
    }
  }
  throw WrongQuantity(what, text, "a size such as 512M or 1.5G");
}

std::chrono::milliseconds ParseTime(std::string_view what, std::string_view text) {
  constexpr std::chrono::milliseconds kMostTime = std::chrono::hours(24);
  if (const auto quantity = SplitQuantity(text)) {
    if (quantity->number == 0 && quantity->unit.empty()) return {};
    const auto scale = MillisecondsOfUnit(quantity->unit);
    if (scale && quantity->number * *scale <= kMostTime.count()) {
      return std::chrono::milliseconds(std::llround(quantity->number * *scale));
    }
  }
  throw WrongQuantity(what, text, "a time with its unit, such as 100ms, 1.5s or 2m, up to 24h");
}

std::string FormatCount(std::uint64_t count) {
  if (count < 1000) return std::to_string(count);
  return fmt::format("{},{:03}", FormatCount(count / 1000), count % 1000);
}

std::string Counted(std::uint64_t count, std::string_view noun) {
  return fmt::format("{} {}{}", FormatCount(count), noun, count == 1 ? "" : "s");
}

std::string FormatBytes(std::uint64_t bytes) {
  if (bytes < 1024) return fmt::format("{} B", bytes);
  constexpr std::array kUnits = {"KiB", "MiB", "GiB", "TiB"};
  double number = static_cast<double>(bytes) / 1024;
  std::size_t unit = 0;
  for (; number >= 1024 && unit + 1 < kUnits.size(); ++unit) number /= 1024;
  return fmt::format("{:.1f} {}", number, kUnits[unit]);
}

std::string FormatSeconds(double seconds) {
  if (seconds < 10) return fmt::format("{:.1f} s", seconds);
  if (seconds < 120) return fmt::format("{:.0f} s", seconds);
  if (seconds < 2 * 3600) return fmt::format("{:.1f} min", seconds / 60);
  if (seconds < 48 * 3600) return fmt::format("{:.1f} h", seconds / 3600);
  return fmt::format("{:.1f} days", seconds / (24 * 3600));
}

}  // namespace awari
