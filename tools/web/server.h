// The page and the API over HTTP: which requests are let in, and what answers them.
#pragma once

#include <optional>
#include <string>

#include "web/api.h"
#include "web/http_server.h"

namespace awari {

// Serves, on threads of its own, from its construction to its destruction.
class WebServer {
 public:
  // Port 0 takes any that is free. Throws Error(kSystem) if it cannot listen there, or cannot
  // start its threads.
  WebServer(const std::string& host, int port, ApiOptions options);
  ~WebServer() { api_.Close(); }

  // Such as "http://127.0.0.1:8048/".
  std::string Address() const;
  // Whether only this machine can reach it.
  bool OnLoopback() const;

 private:
  std::optional<HttpResponse> Screen(const HttpRequest& request) const;
  std::optional<HttpResponse> AnswerAtOnce(const HttpRequest& request);
  HttpResponse Answer(const HttpRequest& request);

  Api api_;
  HttpServer http_;  // after what its threads use
};

}  // namespace awari
