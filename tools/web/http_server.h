// Carries HTTP, with a bound on the size and the time of everything that a client sends.
//
// A few network threads share the connections and never wait for a client, so a slow one costs a
// socket and no more. What may take long to answer is handed to a worker.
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
  // Answers a request that is quick, if this is one. Waking a worker costs more than most do.
  std::function<std::optional<HttpResponse>(const HttpRequest&)> answer_at_once;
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
  void Start(HttpRoutes routes, int network_threads, int workers);

  const std::string& NumericHost() const;
  int Port() const;

 private:
  class Listener;
  std::unique_ptr<Listener> listener_;
};

}  // namespace awari
