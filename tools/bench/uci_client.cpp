#include "bench/uci_client.h"

#include <fmt/format.h>
#include <poll.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <cstring>
#include <thread>
#include <utility>

#include "awari/error.h"
#include "game/notation.h"
#include "game/text.h"

namespace awari {
namespace {

constexpr std::chrono::milliseconds kPatienceWithEngine{60'000};
constexpr int kChecksForExit = 200;
constexpr std::chrono::milliseconds kTimeBetweenChecks{10};
constexpr std::size_t kLongestEngineLine = std::size_t{1} << 20;

}  // namespace

UciClient::UciClient(std::string command) : command_(std::move(command)) {
  std::array<int, 2> ends{};
  if (socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) != 0)
    Fail(std::strerror(errno));
  socket_ = ends[0];
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
  posix_spawn_file_actions_adddup2(&actions, ends[1], STDOUT_FILENO);
  std::array<std::string, 3> words = {"sh", "-c", command_};
  const std::array<char*, 4> argv = {words[0].data(), words[1].data(), words[2].data(), nullptr};
  const int failure = posix_spawn(&process_, "/bin/sh", &actions, nullptr, argv.data(), environ);
  posix_spawn_file_actions_destroy(&actions);
  close(ends[1]);
  try {
    if (failure != 0) Fail(std::strerror(failure));
    Send("uci");
    Await("uciok", kPatienceWithEngine);
    Send("setoption name OwnBook value false");
  } catch (...) {
    End();
    throw;
  }
}

UciClient::~UciClient() { End(); }

void UciClient::End() {
  constexpr std::string_view kQuit = "quit\n";
  send(socket_, kQuit.data(), kQuit.size(), MSG_NOSIGNAL | MSG_DONTWAIT);
  close(socket_);
  if (process_ == 0) return;
  for (int check = 0; check < kChecksForExit; ++check) {
    if (waitpid(process_, nullptr, WNOHANG) != 0) return;
    std::this_thread::sleep_for(kTimeBetweenChecks);
  }
  kill(process_, SIGKILL);
  waitpid(process_, nullptr, 0);
}

void UciClient::NewGame() {
  Send("ucinewgame");
  Send("isready");
  Await("readyok", kPatienceWithEngine);
}

int UciClient::BestMove(const Game& game, const std::string& limits,
                        std::chrono::milliseconds time) {
  Send("position fen " + FormatSetup(game));
  Send("go " + limits);
  const std::string line = Await("bestmove", time + kPatienceWithEngine);
  const std::vector<std::string_view> words = SplitWords(line);
  const std::optional<int> pit =
      words.size() > 1 && words[1].size() == 1 ? PitOfLetter(words[1][0]) : std::nullopt;
  if (!pit || game.WhyIllegal(*pit)) {
    Fail(fmt::format("{} is not a legal move after {}. Check that it plays the match's rules",
                     Quoted(line), FormatSetup(game)));
  }
  return *pit;
}

void UciClient::Send(const std::string& line) {
  const std::string bytes = line + '\n';
  if (send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL) != std::ssize(bytes)) {
    Fail("it ended before it read " + Quoted(line));
  }
}

std::string UciClient::Await(std::string_view word, std::chrono::milliseconds patience) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  for (;;) {
    for (std::size_t end = 0; (end = unread_.find('\n')) != std::string::npos;) {
      std::string line(Trimmed(std::string_view(unread_).substr(0, end)));
      unread_.erase(0, end + 1);
      if (line.substr(0, line.find_first_of(kBlanks)) == word) return line;
    }
    const auto left =
        std::chrono::ceil<std::chrono::milliseconds>(deadline - std::chrono::steady_clock::now());
    pollfd readable = {.fd = socket_, .events = POLLIN};
    if (left.count() <= 0 || unread_.size() > kLongestEngineLine ||
        poll(&readable, 1, static_cast<int>(left.count())) <= 0) {
      Fail(fmt::format("it did not say '{}' in time", word));
    }
    std::array<char, 4096> bytes{};
    const ssize_t count = read(socket_, bytes.data(), bytes.size());
    if (count <= 0) Fail(fmt::format("it ended before it said '{}'", word));
    unread_.append(bytes.data(), static_cast<std::size_t>(count));
  }
}

void UciClient::Fail(const std::string& cause) const {
  throw Error(ErrorCode::kSystem, fmt::format("the engine {}: {}.", Quoted(command_), cause));
}

}  // namespace awari
