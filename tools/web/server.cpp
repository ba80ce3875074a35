#include "web/server.h"

#include <arpa/inet.h>
#include <fmt/format.h>

#include <algorithm>
#include <new>
#include <nlohmann/json.hpp>

#include "awari/error.h"
#include "game/rule_names.h"
#include "game/text.h"
#include "solver/runtime/machine.h"
#include "web/page_files.h"

namespace awari {
namespace {

// A search holds a worker while it runs or waits, so other calls need some beyond those.
constexpr int kHttpWorkers = SearchGate::kMaxAdmitted + 8;

// More than one a core, since a lookup may wait for the disk.
int NetworkThreads() { return std::min(2 * AvailableThreads(), 16); }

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

const PageFile* FindPageFile(std::string_view path) {
  if (!path.starts_with('/')) return nullptr;
  for (const PageFile& file : PageFiles()) {
    if (file.name == (path == "/" ? "index.html" : path.substr(1))) return &file;
  }
  return nullptr;
}

const char* TypeOf(const PageFile& file) {
  if (file.name.ends_with(".js")) return "text/javascript; charset=utf-8";
  if (file.name.ends_with(".css")) return "text/css; charset=utf-8";
  return file.name.ends_with(".svg") ? "image/svg+xml" : "text/html; charset=utf-8";
}

// The page is told the server's rules here, so that it can start without asking.
std::string TextOf(const PageFile& file, const Api& api) {
  constexpr std::string_view kBlank = "{rules}";
  std::string text(file.text);
  if (file.name == "index.html") {
    text.replace(text.find(kBlank), kBlank.size(), RulesName(api.UsualRules()));
  }
  return text;
}

HttpResponse Success(const Json& answer) { return {.body = JsonText(answer) + '\n'}; }

HttpResponse WithHeader(HttpResponse response, const char* name, const char* value) {
  response.headers.emplace_back(name, value);
  return response;
}

}  // namespace

WebServer::WebServer(const std::string& host, int port, ApiOptions options)
    : api_(std::move(options)), http_(host, port) {
  http_.Start(
      {.screen = [this](const HttpRequest& request) { return Screen(request); },
       .answer_at_once = [this](const HttpRequest& request) { return AnswerAtOnce(request); },
       .answer = [this](const HttpRequest& request) { return Answer(request); }},
      NetworkThreads(), kHttpWorkers);
}

std::string WebServer::Address() const {
  const std::string& host = http_.NumericHost();
  const bool v6 = host.find(':') != std::string::npos;
  return fmt::format("http://{}:{}/", v6 ? '[' + host + ']' : host, http_.Port());
}

bool WebServer::OnLoopback() const { return IsLoopbackAddress(http_.NumericHost()); }

std::optional<HttpResponse> WebServer::Screen(const HttpRequest& request) const {
  if (OnLoopback() && !NamesThisMachine(request.host)) {
    return HttpResponse::Failure(403,
                                 "The Host header does not name this machine. Open " + Address());
  }
  const Api::Call* const call = Api::Find(request.path);
  if (call == nullptr && FindPageFile(request.path) == nullptr) {
    return HttpResponse::Failure(404, "There is nothing at " + Quoted(request.path) + '.');
  }
  const bool takes_body = call != nullptr && call->takes_body;
  if (takes_body ? request.method != "POST" : request.method != "GET" && request.method != "HEAD") {
    return WithHeader(
        HttpResponse::Failure(405, request.path + (takes_body ? " takes POST." : " takes GET.")),
        "Allow", takes_body ? "POST" : "GET, HEAD");
  }
  if (request.encoded || (request.body_bytes > 0) != takes_body) {
    return HttpResponse::Failure(
        400, takes_body ? "Send a game record as the body, unencoded and with a Content-Length."
                        : "A GET takes no body.");
  }
  return std::nullopt;
}

std::optional<HttpResponse> WebServer::AnswerAtOnce(const HttpRequest& request) {
  if (const PageFile* const file = FindPageFile(request.path)) {
    return HttpResponse{.type = TypeOf(*file), .body = TextOf(*file, api_)};
  }
  try {
    const auto answer = api_.AnswerAtOnce(request.path, {request.parameters, request.body});
    return answer ? std::optional(Success(*answer)) : std::nullopt;
  } catch (const std::exception&) {
    return std::nullopt;  // Answer meets the same failure, and reports it
  }
}

HttpResponse WebServer::Answer(const HttpRequest& request) {
  try {
    return Success((api_.*Api::Find(request.path)->answer)({request.parameters, request.body}));
  } catch (const Error& error) {
    return HttpResponse::Failure(error.Code() == ErrorCode::kBadInput ? 400 : 500, error.what());
  } catch (const TooManySearches& error) {
    return WithHeader(HttpResponse::Failure(503, error.what()), "Retry-After", "1");
  } catch (const std::bad_alloc&) {
    return HttpResponse::Failure(500, "The server is out of memory. Start it with more.");
  } catch (const std::exception& error) {
    return HttpResponse::Failure(500, fmt::format("The server failed: {}.", error.what()));
  }
}

}  // namespace awari
