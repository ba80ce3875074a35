// The options of `query` that say how to search, and the progress of a long search.
#pragma once

#include "cli/arguments.h"
#include "cli/open_tablebase.h"
#include "engine/report/answer.h"

namespace awari {

class QuerySearch {
 public:
  // Throws Error(kBadInput) for options that contradict each other, or too little memory.
  QuerySearch(const Arguments& arguments, bool batch);

  const AnswerOptions& Options() const { return options_; }
  TableMemory ForTables() const { return for_tables_; }
  bool Interrupted() const { return options_.search.stop != nullptr && *options_.search.stop; }

  // Under --exact it shows its progress, and says why an answer is not exact.
  Answer Ask(Answerer& answerer, const Game& game) const;

 private:
  void ShareOut(std::uint64_t cap, bool cache_is_named);

  AnswerOptions options_;
  TableMemory for_tables_;
};

}  // namespace awari
