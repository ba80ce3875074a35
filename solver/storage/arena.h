#pragma once

#include <cstddef>

#include "solver/cells.h"

namespace awari {

// One stretch of huge pages, handed out like a stack and reused from table to table, since a fresh
// page costs as much as a sweep over it. A page is placed by the thread that first touches it, and
// is not resident before that.
class Arena {
 public:
  // Throws Error(kOutOfMemory).
  explicit Arena(std::size_t capacity);
  ~Arena();
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;

  // `bytes` is a multiple of kLanes. The contents are whatever was there.
  Cell* Take(std::size_t bytes);
  std::size_t Free() const { return limit_ - used_; }

  // Gives back all that is taken during its life.
  class Scope {
   public:
    explicit Scope(Arena& arena) : arena_(arena), used_(arena.used_) {}
    ~Scope() { arena_.used_ = used_; }
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Arena& arena_;
    std::size_t used_;
  };

  // Until the next call, at most `bytes` will be in use; the pages beyond go back to the system.
  void Limit(std::size_t bytes);

 private:
  Cell* memory_;
  std::size_t capacity_;
  std::size_t limit_;
  std::size_t used_ = 0;
};

}  // namespace awari
