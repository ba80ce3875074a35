// One client of the HttpServer. All of it runs on its socket's thread, but for the routes'
// `answer`.
#pragma once

// Asio 1.74 uses std::exchange without including it.
// clang-format off
#include <utility>
// clang-format on

#include <atomic>
#include <boost/asio/io_context.hpp>
#include <boost/asio/ip/tcp.hpp>
#include <boost/asio/steady_timer.hpp>
#include <boost/beast/http/message.hpp>
#include <boost/beast/http/string_body.hpp>
#include <chrono>
#include <memory>
#include <string>

#include "web/http_server.h"

namespace awari {

// It lives for as long as an operation of its own is pending.
class HttpConnection : public std::enable_shared_from_this<HttpConnection> {
 public:
  using Clock = std::chrono::steady_clock;

  // Keeps the references.
  HttpConnection(boost::asio::ip::tcp::socket socket, const HttpRoutes& routes,
                 boost::asio::io_context& workers);

  // These may be called from any thread.
  void Start();
  // Since when it has been waiting for its client; the end of time while a worker has its request.
  Clock::time_point WaitingSince() const { return waiting_since_; }
  // Closes or, if a worker has its request, does so as soon as that is answered.
  void Finish();

 private:
  void Allow(Clock::duration time);
  void Close();
  void ReadHead();
  void TakeHead(std::size_t bytes);
  void ReadBody(bool asks_to_continue);
  void Answer();
  void Refuse(HttpResponse response);
  void Send(HttpResponse response);
  void Drain(std::size_t bytes_left);

  boost::asio::ip::tcp::socket socket_;
  boost::asio::steady_timer timer_;
  const HttpRoutes& routes_;
  boost::asio::io_context& workers_;
  std::atomic<Clock::time_point> waiting_since_ = Clock::now();
  std::string unread_;  // received, and not yet taken as part of a request
  HttpRequest request_;
  boost::beast::http::response<boost::beast::http::string_body> response_;
  unsigned version_ = 11;
  bool keep_alive_ = false;
  bool finishing_ = false;
};

}  // namespace awari
