#include "web/http_connection.h"

#include <fmt/format.h>

#include <algorithm>
#include <boost/asio/buffers_iterator.hpp>
#include <boost/asio/post.hpp>
#include <boost/asio/read.hpp>
#include <boost/asio/read_until.hpp>
#include <boost/asio/write.hpp>
#include <boost/beast/http/empty_body.hpp>
#include <boost/beast/http/parser.hpp>
#include <boost/beast/http/write.hpp>

namespace awari {
namespace {

namespace asio = boost::asio;
namespace http = boost::beast::http;
using Outcome = const boost::system::error_code&;

// For a whole request to arrive, the wait for its first byte included, and for a whole answer to
// go.
constexpr std::chrono::seconds kTransferTime{10};
// For what is left to do on a connection that is ending.
constexpr std::chrono::seconds kPartingTime{1};
constexpr std::size_t kMostBytesDrained = 4 * kMaxBodyBytes;

using Unread = asio::buffers_iterator<decltype(asio::dynamic_buffer(
    std::declval<std::string&>()))::const_buffers_type>;

// A head ends with an empty line. One that has bare line feeds is ended too, so as to be refused.
std::pair<Unread, bool> FindEndOfHead(Unread at, Unread end) {
  for (; (at = std::find(at, end, '\n')) != end; ++at) {
    Unread next = at + 1;
    if (next != end && *next == '\r') ++next;
    if (next == end) return {at, false};
    if (*next == '\n') return {next + 1, true};
  }
  return {end, false};
}

HttpResponse TargetTooLong() {
  return HttpResponse::Failure(414, fmt::format("The address is over {} bytes.", kMaxTargetBytes));
}

}  // namespace

HttpConnection::HttpConnection(asio::ip::tcp::socket socket, const HttpRoutes& routes,
                               asio::io_context& workers)
    : socket_(std::move(socket)),
      timer_(socket_.get_executor()),
      routes_(routes),
      workers_(workers) {
  boost::system::error_code already_gone;
  socket_.set_option(asio::ip::tcp::no_delay(true), already_gone);
}

void HttpConnection::Start() {
  asio::post(socket_.get_executor(), [self = shared_from_this()] { self->ReadHead(); });
}

void HttpConnection::Allow(Clock::duration time) {
  waiting_since_ = Clock::now();
  timer_.expires_after(time);
  timer_.async_wait([weak = weak_from_this()](Outcome) {
    const auto self = weak.lock();
    if (self && self->timer_.expiry() <= Clock::now()) self->Close();
  });
}

void HttpConnection::Close() {
  boost::system::error_code already_gone;
  socket_.close(already_gone);
}

void HttpConnection::Finish() {
  asio::post(socket_.get_executor(), [this, self = shared_from_this()] {
    finishing_ = true;
    if (WaitingSince() != Clock::time_point::max()) Close();
  });
}

// The buffer's own limit bounds the head, since that of Beast's parser differs between versions.
void HttpConnection::ReadHead() {
  Allow(kTransferTime);
  request_ = {};
  asio::async_read_until(socket_, asio::dynamic_buffer(unread_, kMaxHeadBytes), FindEndOfHead,
                         [this, self = shared_from_this()](Outcome failed, std::size_t bytes) {
                           if (!failed) return TakeHead(bytes);
                           if (failed != asio::error::not_found) return;
                           if (unread_.find('\n') > kMaxTargetBytes) return Refuse(TargetTooLong());
                           Refuse(HttpResponse::Failure(
                               431, fmt::format("The headers are over {} bytes.", kMaxHeadBytes)));
                         });
}

void HttpConnection::TakeHead(std::size_t bytes) {
  http::request_parser<http::empty_body> parser;
  parser.header_limit(kMaxHeadBytes);
  parser.body_limit(UINT64_MAX);  // only the head is parsed here
  boost::system::error_code malformed;
  parser.put(asio::buffer(unread_.data(), bytes), malformed);
  unread_.erase(0, bytes);
  if (malformed || !parser.is_header_done()) {
    return Refuse(HttpResponse::Failure(400, "The request is not well-formed HTTP."));
  }
  const auto& head = parser.get();
  version_ = head.version();
  keep_alive_ = head.keep_alive();
  request_.method = std::string(head.method_string());
  if (head.target().size() > kMaxTargetBytes) return Refuse(TargetTooLong());
  request_.SetTarget({head.target().data(), head.target().size()});
  request_.host = std::string(head[http::field::host]);
  request_.encoded =
      head.count(http::field::transfer_encoding) + head.count(http::field::content_encoding) > 0;
  request_.body_bytes = parser.content_length().value_or(0);

  if (auto refusal = routes_.screen(request_)) return Refuse(*std::move(refusal));
  if (request_.body_bytes > kMaxBodyBytes) {
    return Refuse(
        HttpResponse::Failure(413, fmt::format("The body is over {} bytes.", kMaxBodyBytes)));
  }
  ReadBody(boost::beast::iequals(head[http::field::expect], "100-continue"));
}

void HttpConnection::ReadBody(bool asks_to_continue) {
  if (unread_.size() >= request_.body_bytes) return Answer();
  const auto go_on = [this, self = shared_from_this()](Outcome failed, std::size_t) {
    if (!failed) ReadBody(false);
  };
  if (asks_to_continue) {
    static constexpr std::string_view kContinue = "HTTP/1.1 100 Continue\r\n\r\n";
    asio::async_write(socket_, asio::buffer(kContinue.data(), kContinue.size()), go_on);
  } else {
    asio::async_read(socket_, asio::dynamic_buffer(unread_, request_.body_bytes), go_on);
  }
}

void HttpConnection::Answer() {
  if (!socket_.is_open()) return;
  request_.body = unread_.substr(0, request_.body_bytes);
  unread_.erase(0, request_.body_bytes);
  if (auto response = routes_.answer_at_once(request_)) return Send(*std::move(response));

  waiting_since_ = Clock::time_point::max();
  timer_.expires_at(Clock::time_point::max());
  // The tracked executor keeps the socket's thread running until the answer is back.
  auto network = asio::prefer(socket_.get_executor(), asio::execution::outstanding_work.tracked);
  asio::post(workers_, [self = shared_from_this(), network = std::move(network)]() mutable {
    HttpResponse response = self->routes_.answer(self->request_);
    asio::post(network, [self = std::move(self), response = std::move(response)]() mutable {
      self->Send(std::move(response));
    });
  });
}

// It hangs up too, or a body that was left unread would be taken for the next request.
void HttpConnection::Refuse(HttpResponse response) {
  keep_alive_ = false;
  Send(std::move(response));
}

void HttpConnection::Send(HttpResponse response) {
  response_ = {static_cast<http::status>(response.status), version_};
  response_.set(http::field::content_type, response.type);
  response_.set(http::field::cache_control, "no-cache");
  response_.set("Content-Security-Policy", "default-src 'self'");
  response_.set("X-Content-Type-Options", "nosniff");
  for (const auto& [name, value] : response.headers) response_.set(name, value);
  response_.keep_alive(keep_alive_ && !finishing_);
  response_.content_length(response.body.size());
  if (request_.method != "HEAD") response_.body() = std::move(response.body);

  Allow(finishing_ ? kPartingTime : kTransferTime);
  http::async_write(socket_, response_,
                    [this, self = shared_from_this()](Outcome failed, std::size_t) {
                      if (failed || finishing_) return;
                      if (keep_alive_) return ReadHead();
                      boost::system::error_code already_gone;
                      socket_.shutdown(asio::socket_base::shutdown_send, already_gone);
                      Allow(kPartingTime);
                      Drain(kMostBytesDrained);
                    });
}

// To close with bytes unread resets the connection, and the client could lose the refusal.
void HttpConnection::Drain(std::size_t bytes_left) {
  unread_.resize(kMaxHeadBytes);
  socket_.async_read_some(asio::buffer(unread_), [this, self = shared_from_this(), bytes_left](
                                                     Outcome failed, std::size_t bytes) {
    if (!failed && bytes < bytes_left) Drain(bytes_left - bytes);
  });
}

}  // namespace awari
