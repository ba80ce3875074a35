// Solves and expands the small tables on a thread of its own, the smallest first. That takes longer
// than a quick move may, so a search makes do with those that are ready.
#pragma once

#include <atomic>
#include <future>

#include "probe/lookup/tablebase.h"
#include "probe/root/root.h"

namespace awari {

class TableLoader {
 public:
  // Starts at once. Keeps the reference.
  explicit TableLoader(const Tablebase& tables);
  // Waits for the table in hand only.
  ~TableLoader() { stop_ = true; }
  TableLoader(const TableLoader&) = delete;
  TableLoader& operator=(const TableLoader&) = delete;

  bool Done() const { return loaded_ == kMaxStones; }

  // Whether the board's own table is yet to be solved.
  bool WillBringTableOf(const Board& board) const {
    return !tables_.Has(board.Stones()) && board.Stones() <= tables_.CoveredStones();
  }

  // Waits for the tables that a search from this board needs, but not past the deadline. Returns
  // whether all up to its own are ready.
  bool Await(const Board& board, const Deadline& deadline) const;

 private:
  void Run();

  const Tablebase& tables_;
  std::atomic<int> loaded_ = -1;
  std::atomic<bool> stop_ = false;
  std::future<void> run_;  // last, so that the thread ends first
};

}  // namespace awari
