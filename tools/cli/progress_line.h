#pragma once

#include <string>
#include <string_view>

#include "solver/runtime/stopwatch.h"

namespace awari {

// The progress of a long job, on standard error. On a terminal it is one line, redrawn; elsewhere a
// plain line now and then.
class ProgressLine {
 public:
  ProgressLine();
  ~ProgressLine() { Clear(); }

  void Restart() { clock_ = {}; }
  double Seconds() const { return clock_.Seconds(); }

  bool Due() const { return Seconds() >= last_shown_ + (on_terminal_ ? 0.1 : 10); }
  void Show(const std::string& progress);
  // A line that stays.
  void Say(std::string_view line);

 private:
  void Clear();

  bool on_terminal_;
  bool shown_ = false;
  Stopwatch clock_;
  double last_shown_ = 0;
};

}  // namespace awari
