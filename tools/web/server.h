// The page and the API over HTTP.
#pragma once

#include <cstddef>
#include <memory>
#include <string>

#include "web/api.h"

namespace awari {

inline constexpr std::size_t kMaxBodyBytes = std::size_t{1} << 20;

// Serves, on threads of its own, from its construction to its destruction.
class WebServer {
 public:
  // Port 0 takes any that is free. Throws Error(kSystem) if it cannot listen there.
  WebServer(const std::string& host, int port, ApiOptions options);
  ~WebServer();

  // Such as "http://127.0.0.1:8048/".
  std::string Address() const;
  // Whether only this machine can reach it.
  bool OnLoopback() const;

 private:
  class Http;
  std::unique_ptr<Http> http_;
};

}  // namespace awari
