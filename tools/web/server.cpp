#include "web/server.h"

#include <fmt/format.h>
#include <httplib.h>

#include <cerrno>
#include <future>
#include <nlohmann/json.hpp>

#include "awari/error.h"
#include "game/text.h"
#include "web/page_files.h"

namespace awari {
namespace {

using httplib::Request;
using httplib::Response;
using Routing = httplib::Server::HandlerResponse;

// A connection holds a thread while it lives, so there must be many more than searches can take.
constexpr int kConnectionThreads = 64;
static_assert(kConnectionThreads >= 2 * SearchGate::kMaxAdmitted);
constexpr int kRequestsAConnection = 1000;
// Stopping waits for connections that are silent, so these are short.
constexpr int kIdleSeconds = 1;
constexpr int kTransferSeconds = 3;

constexpr const char* kJsonType = "application/json";

std::string ErrorBody(const std::string& message) { return JsonText({{"error", message}}) + '\n'; }

void Fail(Response& response, int status, const std::string& message) {
  response.status = status;
  response.set_content(ErrorBody(message), kJsonType);
}

// Also hangs up, which a content provider does by returning false. Otherwise a body that was left
// unread would be taken for the next request.
Routing Refuse(Response& response, int status, const std::string& message) {
  const std::string body = ErrorBody(message);
  response.status = status;
  response.set_content_provider(body.size(), kJsonType,
                                [body](std::size_t, std::size_t, httplib::DataSink& sink) {
                                  sink.write(body.data(), body.size());
                                  return false;
                                });
  return Routing::Handled;
}

// The words for what the library refuses by itself.
void ExplainFailure(const Request&, Response& response) {
  if (response.has_header("Content-Type")) return;
  Fail(response, response.status,
       response.status == 413   ? fmt::format("The body is over {} bytes.", kMaxBodyBytes)
       : response.status == 414 ? "The address is too long."
                                : "The request is not well-formed HTTP.");
}

// Answers are small, so they are sent whole and plain: the library's Brotli takes many times as
// long as a lookup. And a body is a record, whatever type its sender gave it.
void DropNegotiation(const Request& request) {
  auto& plain = const_cast<Request&>(request);  // the library's own, which is not const
  plain.headers.erase("Accept-Encoding");
  plain.headers.erase("Content-Type");
  plain.ranges.clear();
}

bool IsLoopbackAddress(const std::string& text) {
  in_addr v4{};
  in6_addr v6{};
  if (inet_pton(AF_INET, text.c_str(), &v4) == 1) return ntohl(v4.s_addr) >> 24 == IN_LOOPBACKNET;
  return inet_pton(AF_INET6, text.c_str(), &v6) == 1 && IN6_IS_ADDR_LOOPBACK(&v6);
}

// A site elsewhere can point its own name at this machine, and its scripts would then be let in.
// The port is not compared, since a tunnel may change it.
bool NamesThisMachine(const std::string& host) {
  const std::string name = host.starts_with('[') ? host.substr(1, host.find(']') - 1)
                                                 : LowerCase(host.substr(0, host.find(':')));
  return name == "localhost" || IsLoopbackAddress(name);
}

std::string NumericAddressOf(int socket) {
  sockaddr_storage storage{};
  auto* const address = reinterpret_cast<sockaddr*>(&storage);
  socklen_t size = sizeof storage;
  std::array<char, NI_MAXHOST> text{};
  if (getsockname(socket, address, &size) != 0 ||
      getnameinfo(address, size, text.data(), text.size(), nullptr, 0, NI_NUMERICHOST) != 0) {
    throw Error(ErrorCode::kSystem,
                "cannot tell which address the server has. Name one with --host.");
  }
  return text.data();
}

const PageFile* FindPageFile(const std::string& path) {
  for (const PageFile& file : PageFiles()) {
    if ((path == "/" ? "/index.html" : path) == fmt::format("/{}", file.name)) return &file;
  }
  return nullptr;
}

const char* TypeOf(const PageFile& file) {
  if (file.name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (file.name.ends_with(".css")) return "text/css; charset=utf-8";
  return file.name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

[[noreturn]] void ThrowCannotListen(const std::string& host, int port, int cause) {
  const std::string reason =
      cause == EADDRINUSE ? "the port is taken. Choose another with --port; 0 takes any free one"
      : cause == EACCES   ? "the port is reserved. Choose one above 1023 with --port"
                          : "that is not an address of this machine. Check --host";
  throw Error(ErrorCode::kSystem,
              fmt::format("cannot listen on {}, port {}: {}.", Quoted(host), port, reason));
}

}  // namespace

class WebServer::Http {
 public:
  Http(const std::string& host, int port, ApiOptions options) : api_(std::move(options)) {
    Configure();
    Bind(host, port);
    listening_ = std::async(std::launch::async, [this] { server_.listen_after_bind(); });
    // The library loses a stop that comes before it is running.
    while (!server_.is_running() &&
           listening_.wait_for(std::chrono::milliseconds(1)) != std::future_status::ready) {
    }
  }

  ~Http() {
    api_.Close();
    server_.stop();
    listening_.wait();
  }

  std::string Address() const {
    const bool v6 = address_.find(':') != std::string::npos;
    return fmt::format("http://{}:{}/", v6 ? '[' + address_ + ']' : address_, port_);
  }
  bool OnLoopback() const { return IsLoopbackAddress(address_); }

 private:
  void Configure() {
    server_.new_task_queue = [] { return new httplib::ThreadPool(kConnectionThreads); };
    server_.set_tcp_nodelay(true)
        .set_keep_alive_max_count(kRequestsAConnection)
        .set_keep_alive_timeout(kIdleSeconds)
        .set_read_timeout(kTransferSeconds)
        .set_write_timeout(kTransferSeconds)
        .set_payload_max_length(kMaxBodyBytes)
        .set_default_headers({{"Cache-Control", "no-cache"},
                              {"Content-Security-Policy", "default-src 'self'"},
                              {"X-Content-Type-Options", "nosniff"}})
        .set_error_handler(httplib::Server::Handler(ExplainFailure))
        .set_pre_routing_handler(
            [this](const Request& request, Response& response) { return Route(request, response); })
        .Post("/api/[a-z]+",
              [this](const Request& request, Response& response) { Serve(request, response); });
  }

  void Bind(const std::string& host, int port) {
    // In place of the library's SO_REUSEPORT, with which a second server would share the port.
    server_.set_socket_options([this](int socket) {
      const int on = 1;
      setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
      socket_ = socket;
    });
    port_ = port == 0                          ? server_.bind_to_any_port(host)
            : server_.bind_to_port(host, port) ? port
                                               : -1;
    if (port_ < 0) ThrowCannotListen(host, port, errno);
    // The library queues five new connections, and the sixth of a burst would wait a second.
    listen(socket_, SOMAXCONN);
    address_ = NumericAddressOf(socket_);
  }

  // Runs before any body is read. It answers all but a POST that is in order.
  Routing Route(const Request& request, Response& response) {
    DropNegotiation(request);
    if (OnLoopback() && !NamesThisMachine(request.get_header_value("Host"))) {
      return Refuse(response, 403, "The Host header does not name this machine. Open " + Address());
    }
    const Api::Call* const call = Api::Find(request.path);
    const PageFile* const file = call == nullptr ? FindPageFile(request.path) : nullptr;
    if (call == nullptr && file == nullptr) {
      return Refuse(response, 404, "There is nothing at " + Quoted(request.path) + '.');
    }
    const bool takes_body = call != nullptr && call->takes_body;
    if (takes_body ? request.method != "POST"
                   : request.method != "GET" && request.method != "HEAD") {
      response.set_header("Allow", takes_body ? "POST" : "GET, HEAD");
      return Refuse(response, 405, request.path + (takes_body ? " takes POST." : " takes GET."));
    }
    // The library's limit on a body holds only if its length is stated and it is not encoded.
    const bool encoded =
        request.has_header("Transfer-Encoding") || request.has_header("Content-Encoding");
    const bool has_body = request.get_header_value<std::uint64_t>("Content-Length") > 0;
    if (encoded || has_body != takes_body) {
      return Refuse(response, 400,
                    takes_body
                        ? "Send a game record as the body, unencoded and with a Content-Length."
                        : "A GET takes no body.");
    }

    if (takes_body) return Routing::Unhandled;
    if (file != nullptr) {
      response.set_content(file->text.data(), file->text.size(), TypeOf(*file));
    } else {
      Serve(request, response);
    }
    return Routing::Handled;
  }

  void Serve(const Request& request, Response& response) {
    try {
      const Parameters parameters(request.params, request.body);
      const Json answer = (api_.*Api::Find(request.path)->answer)(parameters);
      response.set_content(JsonText(answer) + '\n', kJsonType);
    } catch (const Error& error) {
      Fail(response, error.Code() == ErrorCode::kBadInput ? 400 : 500, error.what());
    } catch (const TooManySearches& error) {
      response.set_header("Retry-After", "1");
      Fail(response, 503, error.what());
    } catch (const std::exception& error) {
      Fail(response, 500, fmt::format("The server failed: {}.", error.what()));
    }
  }

  Api api_;
  httplib::Server server_;
  int socket_ = -1;
  int port_ = -1;
  std::string address_;
  std::future<void> listening_;
};

WebServer::WebServer(const std::string& host, int port, ApiOptions options)
    : http_(std::make_unique<Http>(host, port, std::move(options))) {}

WebServer::~WebServer() = default;

std::string WebServer::Address() const { return http_->Address(); }
bool WebServer::OnLoopback() const { return http_->OnLoopback(); }

}  // namespace awari
