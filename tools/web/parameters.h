// What a request asks for. Every reader throws Error(kBadInput), naming the parameter.
#pragma once

#include <chrono>
#include <cstdint>
#include <map>
#include <optional>
#include <string>

namespace awari {

inline constexpr std::chrono::milliseconds kMaxSearchTime{5000};

class Parameters {
 public:
  using Values = std::multimap<std::string, std::string>;

  // Both must outlive it.
  Parameters(const Values& values, const std::string& body) : values_(values), body_(body) {}

  const std::string& Body() const { return body_; }

  // Each of these is empty if the parameter was not given.
  std::optional<std::string> Text(const std::string& name) const;
  std::optional<std::uint64_t> Count(const std::string& name, std::uint64_t least,
                                     std::uint64_t most) const;
  std::optional<bool> Switch(const std::string& name, const std::string& choices = "0 or 1") const;
  // The parameter `time`, cut down to kMaxSearchTime.
  std::optional<std::chrono::milliseconds> SearchTime() const;

 private:
  const Values& values_;
  const std::string& body_;
};

}  // namespace awari
