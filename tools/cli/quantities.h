// Counts, sizes and times as people type and read them. The readers throw Error(kBadInput), whose
// message begins with `what`.
#pragma once

#include <chrono>
#include <cstdint>
#include <string>
#include <string_view>

namespace awari {

std::uint64_t ParseCount(std::string_view what, std::string_view text, std::uint64_t least,
                         std::uint64_t most);

// "8G", "1.5 GiB", "512mb" or plain bytes. K, M, G and T are powers of 1024, however spelt.
std::uint64_t ParseBytes(std::string_view what, std::string_view text);

// "100ms", "1.5s", "2m" or "1h", up to a day. Only 0 may go without a unit.
std::chrono::milliseconds ParseTime(std::string_view what, std::string_view text);

// "417,225,900".
std::string FormatCount(std::uint64_t count);
// "1 table", "1,365 tables".
std::string Counted(std::uint64_t count, std::string_view noun);
// "1.5 GiB".
std::string FormatBytes(std::uint64_t bytes);
// "0.4 s", "12 s", "3.5 min", "2.1 h" or "4.0 days".
std::string FormatSeconds(double seconds);

}  // namespace awari
