// The handling of users' text that the notations share. All of it is blind to the locale.
#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace awari {

inline constexpr std::string_view kBlanks = " \t\r\n\v\f";
inline constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

constexpr bool IsDigit(char c) { return c >= '0' && c <= '9'; }
constexpr char LowerCase(char c) { return c >= 'A' && c <= 'Z' ? static_cast<char>(c + 32) : c; }
std::string LowerCase(std::string_view text);

std::string_view Trimmed(std::string_view text);

// The pieces between runs of separators; none is empty.
std::vector<std::string_view> SplitWords(std::string_view text,
                                         std::string_view separators = kBlanks);

// The first word in lower case, and what follows it.
std::pair<std::string, std::string_view> SplitFirstWord(std::string_view text);

// Undoes what word processors and web pages do to text: byte-order marks go, and no-break spaces,
// dashes, curly quotes and the ellipsis become ASCII.
std::string PlainPunctuation(std::string_view text);

// Throws Error(kBadInput) if it has zero bytes, as UTF-16 and binary files do.
void RequireText(std::string_view text);

// With control characters made harmless for a terminal.
std::string Printable(std::string_view text);

// For a message: printable, cut short if long, and in single quotes.
std::string Quoted(std::string_view text);

}  // namespace awari
