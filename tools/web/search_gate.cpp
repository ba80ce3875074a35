#include "web/search_gate.h"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <future>
#include <iterator>

namespace awari {
namespace {

constexpr int kSearchNiceness = 5;
constexpr std::chrono::milliseconds kWatchInterval{20};

// On Linux, niceness belongs to the thread. It cannot be undone, so each search has its own thread.
void LowerThisThreadsPriority() {
  const auto thread = static_cast<id_t>(gettid());
  setpriority(PRIO_PROCESS, thread, getpriority(PRIO_PROCESS, thread) + kSearchNiceness);
}

}  // namespace

// A place in the queue, for as long as the object lives.
class SearchGate::Turn {
 public:
  explicit Turn(SearchGate& gate) : gate_(gate) {
    const std::lock_guard lock(gate_.mutex_);
    if (std::ssize(gate_.queue_) >= kMaxAdmitted) throw TooManySearches();
    gate_.queue_.push_back(this);
  }
  ~Turn() {
    const std::lock_guard lock(gate_.mutex_);
    gate_.queue_.remove(this);
    gate_.changed_.notify_all();
  }
  Turn(const Turn&) = delete;
  Turn& operator=(const Turn&) = delete;

  void Await() const {
    std::unique_lock lock(gate_.mutex_);
    const auto ready = [this] {
      const auto& queue = gate_.queue_;
      const auto ahead = std::distance(queue.begin(), std::find(queue.begin(), queue.end(), this));
      return gate_.closed_ || ahead < gate_.max_running_;
    };
    if (!gate_.changed_.wait_for(lock, kMaxWait, ready) || gate_.closed_) throw TooManySearches();
  }

 private:
  SearchGate& gate_;
};

void SearchGate::Run(const Search& search) {
  const Turn turn(*this);
  turn.Await();
  const auto deadline = std::chrono::steady_clock::now() + kMaxRun;
  std::atomic<bool> stop = false;
  std::future<void> done = std::async(std::launch::async, [&] {
    LowerThisThreadsPriority();
    search(&stop);
  });
  while (done.wait_for(kWatchInterval) != std::future_status::ready) {
    if (closed_ || std::chrono::steady_clock::now() >= deadline) stop = true;
  }
  done.get();
}

void SearchGate::Close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  changed_.notify_all();
}

}  // namespace awari
