// Keeps searches from starving the rest of the server. Only a few run at once, each at a low
// priority and for a limited time, and only a few more may wait. Lookups never pass through here.
#pragma once

#include <atomic>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <list>
#include <mutex>
#include <stdexcept>

namespace awari {

struct TooManySearches : std::runtime_error {
  TooManySearches() : std::runtime_error("Too many searches are waiting. Try again shortly.") {}
};

class SearchGate {
 public:
  // Running and waiting together. The server has more threads than this.
  static constexpr int kMaxAdmitted = 24;
  static constexpr std::chrono::seconds kMaxWait{10};
  // For all of one request, which may be a whole line of searches.
  static constexpr std::chrono::seconds kMaxRun{8};

  // It must end soon after `stop` is set.
  using Search = std::function<void(const std::atomic<bool>* stop)>;

  explicit SearchGate(int max_running) : max_running_(max_running) {}

  // Runs the search when its turn comes. Throws what that throws, or TooManySearches.
  void Run(const Search& search);

  // Stops the searches that run, and refuses all others.
  void Close();

 private:
  class Turn;

  const int max_running_;
  std::mutex mutex_;
  std::condition_variable changed_;
  std::list<const Turn*> queue_;  // in order of arrival; the first `max_running_` run
  std::atomic<bool> closed_ = false;
};

}  // namespace awari
