#pragma once

#include <cstddef>

#include "solver/cells.h"
#include "solver/runtime/workers.h"

namespace awari {

// One stretch of huge pages, handed out like a stack and reused from table to table, since a fresh
// page costs as much as several sweeps over it. A page is not resident before it is first touched.
//
// Every matrix is read across the threads that wrote it, so no NUMA node is the right one for a
// page. They are spread evenly over the process's nodes, whose memory channels then all serve every
// step.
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
  // Makes the pages within the limit resident, all threads at once. Left to be touched by the work,
  // each would hold up every thread that needs a part of it.
  void Touch(const Workers& workers);
  // No later limit will be higher, so the addresses beyond go back too.
  void ShrinkTo(std::size_t bytes);

 private:
  Cell* memory_;
  std::size_t capacity_;
  std::size_t limit_;
  std::size_t used_ = 0;
  std::size_t touched_ = 0;
};

}  // namespace awari
