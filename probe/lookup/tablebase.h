// Lookups in the tables of one rule set in one folder.
//
// A table is opened on first use. It is then either *resident*, whole in memory, or read a block at
// a time through a cache of bounded size. Every call may be made from any number of threads at
// once. A table that is not there is an empty answer; one that is damaged, newer or unreadable is
// an Error, and is tried afresh by the next call.
//
// A table that has only a packed file is never resident. Each probe of it is a short search, which
// may need smaller tables.
//
// A table whose file is deleted or replaced is noticed within 10 ms, or at once after Refresh.
#pragma once

#include <bitset>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <span>

#include "awari/board.h"
#include "awari/bounds.h"
#include "awari/counters.h"
#include "awari/rules.h"
#include "db/file.h"
#include "db/folder.h"
#include "db/table.h"

namespace awari {

using TableSet = std::bitset<kMaxStones + 1>;  // by stones

struct TablebaseOptions {
  std::filesystem::path folder;  // empty for none; it need not exist yet
  Rules rules = Rules::kAwari;
  // For decoded blocks. Memory is taken only as the cache fills.
  std::uint64_t cache_bytes = std::uint64_t{64} << 20;
  // For resident tables. As many of the smallest tables as fit are expanded, each on first use.
  std::uint64_t resident_bytes = 0;
  // Supplies, on first use, the tables of up to `supplied_stones` that the folder lacks. They are
  // resident, outside the budget. It may be called from several threads at once.
  std::function<std::shared_ptr<const MemoryTable>(TableId)> supply;
  int supplied_stones = -1;
  // False leaves expanding and supplying to Preload, so that no probe waits for either. Until then
  // a table is read a block at a time or, if it is to be supplied, is missing.
  bool load_on_use = true;
  const FileSystem* file_system = &RealFileSystem();
  // Is read in place of the folder's files of its table, so that it can be tried before it is
  // named.
  std::optional<TableFile> stand_in;
};

class Tablebase {
 public:
  // Reads nothing yet.
  explicit Tablebase(TablebaseOptions options);
  ~Tablebase();
  Tablebase(const Tablebase&) = delete;
  Tablebase& operator=(const Tablebase&) = delete;

  Rules GetRules() const;
  const std::filesystem::path& Folder() const;

  // Whether there is a table, in the folder or to be supplied. Opens and solves nothing. Like every
  // probe of a missing table it asks the file system again, so a table built meanwhile is found.
  bool Has(int stones) const;
  // The same for each table of up to `stones`. A search should ask this once, and probe no others.
  TableSet Present(int stones) const;
  // The largest n with all the tables that a build of n stones makes, or -1.
  int CoveredStones() const;
  // The largest n such that the tables of 0 to n stones fit `resident_bytes`, or -1.
  int BudgetedStones() const;

  // Has each table held against its file before it is next used. It costs nothing by itself.
  void Refresh() const;
  // Does that now for the tables in use, since ProbeResident and ProbeCached never do.
  void RefreshResident() const;
  // Grows whenever a table is found to have been deleted or replaced.
  std::uint64_t Changes() const;

  // Makes resident now every table of up to `stones` that first use would make resident.
  void Preload(int stones = kMaxStones) const;
  void PreloadOne(int stones) const;

  // The board's bounds if it has no history since the last capture.
  Finding Find(const Board& board) const;
  // Reads only as much as shows that lower >= beta or upper <= alpha, and so may give wider bounds.
  // If neither holds, it gives the same. Requires alpha < beta.
  Finding Find(const Board& board, int alpha, int beta) const;

  // The same, for a caller that need not know which table is missing.
  std::optional<Bounds> Probe(const Board& board) const;
  std::optional<Bounds> ProbeWindow(const Board& board, int alpha, int beta) const {
    return Find(board, alpha, beta).bounds;
  }

  // One of the three alone, which under oware decodes a third as much. Empty unless it is exactly
  // the table's number.
  std::optional<int> ProbeLower(const Board& board) const;
  std::optional<int> ProbeUpper(const Board& board) const;
  std::optional<int> ProbeEstimate(const Board& board) const;
  // The table for want of which one of those was empty.
  int MissingFor(const Board& board) const;

  // Empty unless the table is resident already. Never locks, allocates or reads the disk.
  std::optional<Bounds> ProbeResident(const Board& board) const noexcept;
  // The same, but it also looks in the cache.
  // NOLINTNEXTLINE(bugprone-exception-escape)
  std::optional<Bounds> ProbeCached(const Board& board) const noexcept;

  // The same as Probe for each board, but decodes each block of a plain table once. The spans are
  // of one length.
  // Returns the largest table that a packed one lacked.
  std::optional<int> ProbeBatch(std::span<const Board> boards,
                                std::span<std::optional<Bounds>> answers) const;

  CacheCounters Counters() const noexcept;

 private:
  struct Tables;
  std::unique_ptr<Tables> tables_;
};

}  // namespace awari
