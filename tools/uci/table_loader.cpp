#include "uci/table_loader.h"

#include <exception>

#include "engine/report/answer.h"

namespace awari {

TableLoader::TableLoader(const Tablebase& tables)
    : tables_(tables), run_(std::async(std::launch::async, &TableLoader::Run, this)) {}

void TableLoader::Run() {
  for (int stones = 0; stones <= kMaxStones && !stop_; loaded_ = stones++) {
    try {
      tables_.PreloadOne(stones);
    } catch (const std::exception&) {
      continue;  // it stays on disk, and the search that reads it there reports what is wrong
    }
  }
}

bool TableLoader::Await(const Board& board, const Deadline& deadline) const {
  constexpr std::chrono::milliseconds kPoll{1};
  const auto ready = [&] { return loaded_ >= board.Stones(); };
  if (!ready() && (tables_.Has(board.Stones()) || TablesAreInReach(tables_, board))) {
    while (!ready() && !deadline.Passed()) run_.wait_for(kPoll);
  }
  return ready();
}

}  // namespace awari
