// The arguments of one command. Every reader throws Error(kBadInput), naming the option.
#pragma once

#include <chrono>
#include <cstdint>
#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace awari {

struct Option {
  std::string_view name;   // without the dashes
  std::string_view value;  // as --help shows it, such as "N"; empty for a switch
  std::string_view help;
};

class Arguments {
 public:
  Arguments(const std::vector<std::string>& words, std::span<const Option> options);

  // What is not an option, in order.
  const std::vector<std::string>& Operands() const { return operands_; }

  bool Has(std::string_view name) const { return values_.contains(name); }
  // Each of these is empty if the option was not given.
  std::optional<std::string> Text(std::string_view name) const;
  std::optional<int> Count(std::string_view name, int least, int most) const;
  std::optional<std::uint64_t> LargeCount(std::string_view name) const;
  std::optional<std::uint64_t> Bytes(std::string_view name) const;
  std::optional<std::chrono::milliseconds> Time(std::string_view name) const;

  // The same as Count, for an option that the command cannot do without.
  int RequiredCount(std::string_view name, int least, int most) const;

 private:
  std::map<std::string, std::string, std::less<>> values_;
  std::vector<std::string> operands_;
};

// The options as a table for --help.
std::string DescribeOptions(std::span<const Option> options);

}  // namespace awari
