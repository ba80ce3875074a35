#include <malloc.h>

#include <algorithm>
#include <csignal>

#include "awari/error.h"
#include "cli/command.h"
#include "cli/output.h"
#include "cli/quantities.h"
#include "cli/shared_options.h"
#include "db/process.h"
#include "game/rule_names.h"
#include "solver/runtime/machine.h"
#include "web/server.h"

namespace awari {
namespace {

constexpr int kUsualPort = 8048;
constexpr int kLastPort = 65535;

// `ulimit -v` counts what is only reserved: a stack for each thread and, unless told otherwise, an
// arena of 64 MiB. With too little, the server would start and then fail request by request.
void FitAddressSpace() {
  constexpr std::uint64_t kLeastAddressSpace = std::uint64_t{1} << 30;
  const std::optional<std::uint64_t> limit = AddressSpaceLimit();
  if (!limit) return;
  if (*limit < kLeastAddressSpace) {
    throw Error(ErrorCode::kOutOfMemory,
                fmt::format("the server's threads and tables need {} of address space, and the "
                            "limit is {}. Raise it: ulimit -v {}, and the same for ulimit -d.",
                            FormatBytes(kLeastAddressSpace), FormatBytes(*limit),
                            kLeastAddressSpace >> 10));
  }
#ifdef M_ARENA_MAX
  mallopt(M_ARENA_MAX, 1);
#endif
}

// The page's commands are run in another terminal. Links are not resolved, since one may be pointed
// at other tables while the server runs.
std::filesystem::path FromAnywhere(const std::filesystem::path& folder) {
  std::filesystem::path whole;
  if (folder.empty()) return whole;
  for (const std::filesystem::path& part : std::filesystem::absolute(folder)) {
    if (!part.empty() && part != ".") whole /= part;
  }
  return whole;
}

ExitStatus RunServe(const Arguments& arguments) {
  const Rules rules = ChosenRules(arguments);
  const int port = arguments.Count("port", 0, kLastPort).value_or(kUsualPort);
  // Two at the least, so that a review does not hold up a game.
  constexpr int kMostSearches = SearchGate::kMaxAdmitted / 2;
  const int searches = arguments.Count("searches", 1, kMostSearches)
                           .value_or(std::clamp(AvailableThreads(), 2, kMostSearches));
  const std::filesystem::path folder = FromAnywhere(FolderToRead(arguments));
  const ApiOptions options = {
      .folder = {folder, NamedFolder(arguments).has_value()},
      .memory = ChosenTableMemory(arguments, kResidentBytesForSearch),
      .searches = searches,
      .choose_rules = [&](std::optional<Rules> implied) { return ChosenRules(arguments, implied); },
  };

  FitAddressSpace();

  // Blocked before any thread starts, so that only the wait below receives them.
  sigset_t endings;
  sigemptyset(&endings);
  sigaddset(&endings, SIGINT);
  sigaddset(&endings, SIGTERM);
  pthread_sigmask(SIG_BLOCK, &endings, nullptr);

  WebServer server(arguments.Text("host").value_or("127.0.0.1"), port, options);
  Print("{}\n", server.Address());
  Note(fmt::format("Open that address in a browser. Rules: {}. Tables: {}. Ctrl-C stops.",
                   RulesName(rules), folder.string()));
  if (!server.OnLoopback())
    Note("Whoever can reach this machine can use the server: it has no sign-in.");

  int received = 0;
  sigwait(&endings, &received);
  pthread_sigmask(SIG_UNBLOCK, &endings, nullptr);  // a second Ctrl-C does not wait for the server
  return ExitStatus::kDone;
}

}  // namespace

Command ServeCommand() {
  return {
      .name = "serve",
      .summary = "Serve a web page to play on and to explore the tables",
      .description =
          "Prints an address, and serves the page and its JSON API there until Ctrl-C. It needs "
          "no\n"
          "tables, and uses those that are built while it runs.",
      .options = {{"port", "P", "the port; 0 takes any free one (default: 8048)"},
                  {"host", "ADDRESS", "where to listen (default: 127.0.0.1, this machine only)"},
                  {"searches", "N", "searches that may run at once (default: one a core, 2 to 12)"},
                  kCacheOption},
      .examples = {"awari serve", "awari serve --port 9000 --rules oware"},
      .run = RunServe,
  };
}

}  // namespace awari
