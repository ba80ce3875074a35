#include "cli/signals.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>

namespace awari {
namespace {

// A signal handler can reach nothing but globals.
std::atomic<bool> stop_requested = false;
std::atomic<int> empty_input = -1;

void RequestStop(int /*signal*/) {
  stop_requested = true;
  dup2(empty_input, STDIN_FILENO);
}

}  // namespace

const std::atomic<bool>* StopOnSignals() {
  empty_input = open("/dev/null", O_RDONLY | O_CLOEXEC);
  struct sigaction action {};
  action.sa_handler = RequestStop;
  for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
    struct sigaction before {};
    sigaction(signal, nullptr, &before);
    // Whoever started the program under nohup wants it to outlive the terminal.
    if (signal != SIGHUP || before.sa_handler != SIG_IGN) sigaction(signal, &action, nullptr);
  }
  return &stop_requested;
}

}  // namespace awari
