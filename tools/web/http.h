// HTTP messages as the routes see them, free of the library that carries them.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace awari {

inline constexpr std::size_t kMaxTargetBytes = std::size_t{8} << 10;
inline constexpr std::size_t kMaxHeadBytes = std::size_t{32} << 10;  // request line and headers
inline constexpr std::size_t kMaxBodyBytes = std::size_t{1} << 20;

struct HttpRequest {
  std::string method;
  std::string path;  // decoded, as the parameters are
  std::multimap<std::string, std::string> parameters;
  std::string host;
  bool encoded = false;  // the body is chunked or compressed, so its length is not known
  std::uint64_t body_bytes = 0;
  std::string body;

  // Takes the path and the parameters from "/path?name=value&...".
  void SetTarget(std::string_view target);
};

struct HttpResponse {
  int status = 200;
  std::string type = "application/json";
  std::string body;
  std::vector<std::pair<std::string, std::string>> headers;

  static HttpResponse Failure(int status, const std::string& message);
};

}  // namespace awari
