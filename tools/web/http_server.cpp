#include "web/http_server.h"

#include <fmt/format.h>
#include <sys/resource.h>

#include <algorithm>
#include <new>
#include <system_error>
#include <thread>
#include <vector>

#include "awari/error.h"
#include "game/text.h"
#include "web/http_connection.h"

// After the connection's header, which mends Asio's own includes.
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

namespace awari {
namespace {

using Tcp = boost::asio::ip::tcp;

// Half of the process's descriptors at most, since the tables need theirs too.
std::size_t MostConnections() {
  constexpr rlim_t kMost = 512;
  rlimit files{2 * kMost, 0};
  getrlimit(RLIMIT_NOFILE, &files);
  return std::min(files.rlim_cur / 2, kMost);
}

[[noreturn]] void ThrowCannotListen(const std::string& host, int port,
                                    const boost::system::error_code& cause) {
  namespace error = boost::asio::error;
  const char* const reason =
      cause == error::address_in_use
          ? "the port is taken. Choose another with --port; 0 takes any free one"
      : cause == error::access_denied  ? "the port is reserved. Choose one above 1023 with --port"
      : cause == error::no_descriptors ? "too many files are open. Raise the limit (ulimit -n)"
                                       : "that is not an address of this machine. Check --host";
  throw Error(ErrorCode::kSystem,
              fmt::format("cannot listen on {}, port {}: {}.", Quoted(host), port, reason));
}

// Running out of memory unwinds one handler, which drops its connection and leaves the others.
void RunToTheEnd(boost::asio::io_context& context) {
  while (!context.stopped()) {
    try {
      context.run();
    } catch (const std::bad_alloc&) {
      continue;
    }
  }
}

}  // namespace

class HttpServer::Listener {
 public:
  Listener(const std::string& host, int port) {
    boost::system::error_code cause;
    for (const auto& place : Tcp::resolver(network_).resolve(host, std::to_string(port), cause)) {
      try {
        acceptor_ = Tcp::acceptor(network_, place.endpoint());
        break;
      } catch (const boost::system::system_error& error) {
        cause = error.code();
        // Or a second server would quietly take the name's other address.
        if (cause == boost::asio::error::address_in_use) break;
      }
    }
    if (!acceptor_.is_open()) ThrowCannotListen(host, port, cause);
    host_ = acceptor_.local_endpoint().address().to_string();
    port_ = acceptor_.local_endpoint().port();
  }

  ~Listener() {
    if (network_thread_.joinable()) {
      boost::asio::post(network_, [this] { Finish(); });
      network_thread_.join();
    }
    workers_.stop();
  }

  void Start(HttpRoutes routes, int workers) {
    routes_ = std::move(routes);
    Accept();
    try {
      while (std::ssize(worker_threads_) < workers) {
        worker_threads_.emplace_back(RunToTheEnd, std::ref(workers_));
      }
      network_thread_ = std::thread(RunToTheEnd, std::ref(network_));
    } catch (const std::system_error& error) {
      throw Error(ErrorCode::kSystem,
                  fmt::format("cannot start the server's {} threads: {}. Raise the limits on "
                              "processes and on memory (ulimit -u, ulimit -v).",
                              workers + 1, error.code().message()));
    }
  }

  const std::string& NumericHost() const { return host_; }
  int Port() const { return port_; }

 private:
  void Accept() {
    acceptor_.async_accept([this](const boost::system::error_code& failed, Tcp::socket socket) {
      if (!acceptor_.is_open()) return;
      if (failed) return AcceptAfterAPause();
      Accept();
      if (!MakeRoom()) return;
      const auto connection =
          std::make_shared<HttpConnection>(std::move(socket), routes_, workers_);
      connections_.push_back(connection);
      connection->ReadHead();
    });
  }

  // A want of descriptors or memory would otherwise fail again at once, in a busy loop.
  void AcceptAfterAPause() {
    constexpr std::chrono::milliseconds kPause{50};
    pause_.expires_after(kPause);
    pause_.async_wait([this](const boost::system::error_code&) { Accept(); });
  }

  // At the limit, the client that has kept the server waiting longest gives way to the new one.
  bool MakeRoom() {
    std::erase_if(connections_, [](const auto& weak) {
      const auto connection = weak.lock();
      return !connection || connection->Closed();
    });
    if (connections_.size() < most_connections_) return true;
    const auto waiting_since = [](const auto& weak) { return weak.lock()->WaitingSince(); };
    const auto slowest = std::ranges::min_element(connections_, {}, waiting_since)->lock();
    if (slowest->WaitingSince() != HttpConnection::Clock::time_point::max()) slowest->Close();
    return slowest->Closed();
  }

  void Finish() {
    boost::system::error_code ignored;
    acceptor_.close(ignored);
    for (const auto& weak : connections_) {
      if (const auto connection = weak.lock()) connection->Finish();
    }
  }

  const std::size_t most_connections_ = MostConnections();
  HttpRoutes routes_;
  boost::asio::io_context network_{1};
  boost::asio::io_context workers_;
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> stand_by_{
      workers_.get_executor()};
  Tcp::acceptor acceptor_{network_};
  boost::asio::steady_timer pause_{network_};
  std::string host_;
  int port_ = 0;
  std::vector<std::weak_ptr<HttpConnection>> connections_;
  std::thread network_thread_;
  std::vector<std::jthread> worker_threads_;  // last, so that they end first
};

HttpServer::HttpServer(const std::string& host, int port)
    : listener_(std::make_unique<Listener>(host, port)) {}

HttpServer::~HttpServer() = default;

void HttpServer::Start(HttpRoutes routes, int workers) {
  listener_->Start(std::move(routes), workers);
}

const std::string& HttpServer::NumericHost() const { return listener_->NumericHost(); }
int HttpServer::Port() const { return listener_->Port(); }

}  // namespace awari
