// Hashes of a table's values, and the checks that rest on them. All work in a few megabytes of
// memory, and throw as the reader does.
//
// A plane's *digest* is the SHA-256 of its values in the order of BoardIndex, so only one thread
// can compute it. A table's *fingerprint* is the SHA-256 of the SHA-256 of each of its parts.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <map>

#include "db/reader.h"

namespace awari {

// How the reading of a whole table is run.
struct Runner {
  // Calls task(index) for each index below `count`, on any threads. Without it they take turns.
  std::function<void(std::size_t count, const std::function<void(std::size_t)>& task)> for_each;
  // Called throughout, and may throw to give up.
  std::function<void()> now_and_then;
};

// Each is taken from the header if the file carries it, and otherwise from the values. A digest
// takes a plain table.
Digest DigestOf(const TableReader& table, Plane plane);
Digest FingerprintOf(const TableReader& table, const Runner& runner = {});

// Reads every byte, and holds the values against the hashes and the histograms in the header. A
// packed table is held against its checksums alone: its values are not in it to be read.
void CheckTable(const TableReader& table, const Runner& runner = {});

// The fingerprints of one rule set's tables. Those that must be computed are computed once.
class Fingerprints {
 public:
  explicit Fingerprints(Runner runner = {}) : runner_(std::move(runner)) {}

  Digest Of(const TableReader& table);
  // Throws Error(kDamagedTable) if `table` records that it was built from other values than those
  // of `smaller`.
  void RequireBuiltFrom(const TableReader& table, const TableReader& smaller);
  // The same if the two files of one table have different values.
  void RequireSameValues(const TableReader& packed, const TableReader& plain);

 private:
  Runner runner_;
  std::map<std::uint64_t, Digest> known_;  // by the header's checksum
};

}  // namespace awari
