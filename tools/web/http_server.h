// Carries HTTP, with a bound on the size and the time of everything that a client sends.
//
// One thread does all the reading and writing and never waits for a client, so a slow one costs a
// socket and no more. Only a request that has arrived whole is handed to a worker.
#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "web/http.h"

namespace awari {

struct HttpRoutes {
  // Sees a request before its body is read, and must not wait. A refusal ends the connection.
  std::function<std::optional<HttpResponse>(const HttpRequest&)> screen;
  // Runs on a worker, and may wait.
  std::function<HttpResponse(const HttpRequest&)> answer;
};

class HttpServer {
 public:
  // Port 0 takes any that is free. Throws Error(kSystem) if it cannot listen there.
  HttpServer(const std::string& host, int port);
  // Hangs up on clients that it is waiting for, and sends the answers that are being worked on.
  ~HttpServer();

  // Starts the threads, or throws Error(kSystem).
  void Start(HttpRoutes routes, int workers);

  const std::string& NumericHost() const;
  int Port() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace awari
