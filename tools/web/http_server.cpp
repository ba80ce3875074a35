#include "web/http_server.h"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <exception>
#include <stdexcept>
#include <thread>
#include <vector>

#include "awari/error.h"
#include "db/process.h"
#include "game/text.h"
#include "web/http_connection.h"

// After the connection's header, which mends Asio's own includes.
#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/post.hpp>

namespace awari {
namespace {

using Tcp = boost::asio::ip::tcp;

// Half of the process's descriptors at most, since the tables and the threads need theirs too.
std::size_t MostConnections() {
  constexpr std::uint64_t kMost = 512;
  return std::min(DescriptorLimit() / 2, kMost);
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

// Running out of memory or descriptors unwinds one handler, which drops its connection and leaves
// the others.
void RunToTheEnd(boost::asio::io_context& context) {
  while (!context.stopped()) {
    try {
      context.run();
    } catch (const std::exception&) {
      continue;
    }
  }
}

}  // namespace

// Threads that run one context.
class ThreadGroup {
 public:
  boost::asio::io_context& Context() { return context_; }
  void AddThread() { threads_.emplace_back(RunToTheEnd, std::ref(context_)); }
  // Waits for the work that the context has been given.
  void Join() {
    stand_by_.reset();
    threads_.clear();
  }

 private:
  boost::asio::io_context context_;
  boost::asio::executor_work_guard<boost::asio::io_context::executor_type> stand_by_{
      context_.get_executor()};
  std::vector<std::jthread> threads_;
};

class HttpServer::Listener {
 public:
  Listener(const std::string& host, int port) {
    boost::system::error_code cause;
    for (const auto& place :
         Tcp::resolver(accepting_.Context()).resolve(host, std::to_string(port), cause)) {
      try {
        acceptor_ = Tcp::acceptor(accepting_.Context(), place.endpoint());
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

  // Each group gives work to the next.
  ~Listener() {
    boost::asio::post(accepting_.Context(), [this] { Finish(); });
    accepting_.Join();
    for (ThreadGroup& network : networks_) network.Join();
    workers_.Join();
  }

  void Start(HttpRoutes routes, int network_threads, int workers) {
    routes_ = std::move(routes);
    try {
      while (std::ssize(networks_) < network_threads) {
        ThreadGroup& network = networks_.emplace_back();
        // A context takes its descriptors with its first timer or socket, and they are needed now.
        const boost::asio::steady_timer first(network.Context());
        network.AddThread();
      }
      for (int worker = 0; worker < workers; ++worker) workers_.AddThread();
      Accept();
      accepting_.AddThread();
    } catch (const std::runtime_error& error) {
      throw Error(ErrorCode::kSystem,
                  fmt::format("cannot start the server's {} threads: {}. Raise the limits on "
                              "processes, memory and open files (ulimit -u, -v and -n).",
                              network_threads + workers + 1, error.what()));
    }
  }

  const std::string& NumericHost() const { return host_; }
  int Port() const { return port_; }

 private:
  void Accept() {
    acceptor_.async_accept(networks_[accepted_++ % networks_.size()].Context(),
                           [this](const boost::system::error_code& failed, Tcp::socket socket) {
                             if (!acceptor_.is_open()) return;
                             if (failed) return AcceptAfterAPause();
                             Accept();
                             if (!MakeRoom()) return;
                             const auto connection = std::make_shared<HttpConnection>(
                                 std::move(socket), routes_, workers_.Context());
                             connections_.push_back(connection);
                             connection->Start();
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
    using Moment = HttpConnection::Clock::time_point;
    std::erase_if(connections_, [](const auto& weak) { return weak.expired(); });
    if (connections_.size() < most_connections_) return true;
    const auto waiting_since = [](const auto& weak) {
      const auto connection = weak.lock();
      return connection ? connection->WaitingSince() : Moment::min();
    };
    const auto slowest = std::ranges::min_element(connections_, {}, waiting_since);
    if (waiting_since(*slowest) == Moment::max()) return false;
    if (const auto connection = slowest->lock()) connection->Finish();
    connections_.erase(slowest);
    return true;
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
  ThreadGroup workers_;
  std::deque<ThreadGroup> networks_;  // of one thread each
  ThreadGroup accepting_;             // one thread, which alone uses what follows
  Tcp::acceptor acceptor_{accepting_.Context()};
  boost::asio::steady_timer pause_{accepting_.Context()};
  std::size_t accepted_ = 0;
  std::string host_;
  int port_ = 0;
  std::vector<std::weak_ptr<HttpConnection>> connections_;
};

HttpServer::HttpServer(const std::string& host, int port)
    : listener_(std::make_unique<Listener>(host, port)) {}

HttpServer::~HttpServer() = default;

void HttpServer::Start(HttpRoutes routes, int network_threads, int workers) {
  listener_->Start(std::move(routes), network_threads, workers);
}

const std::string& HttpServer::NumericHost() const { return listener_->NumericHost(); }
int HttpServer::Port() const { return listener_->Port(); }

}  // namespace awari
