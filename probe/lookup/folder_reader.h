#pragma once

#include <atomic>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <vector>

#include "awari/bounds.h"
#include "awari/counters.h"
#include "probe/lookup/address.h"
#include "probe/lookup/block_cache.h"
#include "probe/lookup/open_tables.h"

namespace awari {

// The field of Bounds that a plane gives.
constexpr std::int8_t Bounds::*FieldOf(Plane plane) {
  return plane == Plane::kValue   ? &Bounds::estimate
         : plane == Plane::kLower ? &Bounds::lower
                                  : &Bounds::upper;
}

// The entries in one rule set's files, through a cache. Thread-safe.
//
// An answer is from that version of the file, or from a later one of the same form, and is empty if
// there is neither. Under oware, only the fields of the planes that were asked for mean anything.
class FolderReader {
 public:
  using Version = FolderWatch::Version;
  using Planes = std::span<const Plane>;  // stored ones

  FolderReader(const TableFiles& files, Rules rules, std::uint64_t cache_bytes,
               const FileSystem& file_system);

  Planes AllPlanes() const { return planes_; }

  // Also empty if the cache lacks the board.
  std::optional<Bounds> FindCached(Planes planes, Address address, Version version) noexcept;
  // With the checksum of a header, a later version will do only if it has that header.
  std::optional<Bounds> Find(Planes planes, Address address, Version version,
                             std::optional<std::uint64_t> header = {});
  // The same two for a packed table, whose blocks are cached as they are stored.
  std::optional<int> FindCachedRank(const TableHeader& header, Plane plane, Address address,
                                    Version version) noexcept;
  std::optional<int> FindRank(const TableHeader& header, Plane plane, Address address,
                              Version version);
  // All planes for each request, in `answers[place]`. They are of one table, and sorted by piece.
  void FindAll(std::span<BatchRequest> requests, Version version,
               std::span<std::optional<Bounds>> answers);

  std::optional<TableHeader> HeaderOf(int stones, Version version);
  const std::filesystem::path& PathOf(int stones, Version version) const {
    return tables_.FileOf(stones, version).path;
  }

  CacheCounters Counters() noexcept;

  // Lets go of a table's file and of all that was read from it.
  void Forget(int stones);

 private:
  // Requests of one piece or more, and where their answers go.
  struct Job {
    std::span<const BatchRequest> requests;
    Version version;
    std::span<std::optional<Bounds>> answers;
    bool fills_cache = true;
    std::optional<std::uint64_t> header;
  };

  struct Tally {
    std::atomic<std::uint64_t> hits = 0;
    std::atomic<std::uint64_t> misses = 0;
    std::atomic<std::uint64_t> blocks = 0;
  };

  void Count(std::atomic<std::uint64_t> Tally::*counter, std::uint64_t more) noexcept {
    (tallies_.Local().*counter).fetch_add(more, std::memory_order_relaxed);
  }
  template <class Read>
  auto Retrying(int stones, Version version, const Read& read);
  bool AnswerFromCache(Planes planes, const Job& job) noexcept;
  void AnswerFromFile(Planes planes, const Job& job);
  // Answers the first requests, which are near each other in the file. Returns how many, or 0 if
  // the table is missing.
  std::size_t ReadRun(Plane plane, const Job& job);
  std::optional<int> ReadRank(const TableHeader& header, Plane plane, Address address,
                              Version version);
  // Calls use(page) with the index page of that number.
  template <class Use>
  auto WithPage(const OpenTable& table, std::uint64_t number, const Use& use);
  void Keep(Plane plane, Address first, Version version, std::span<const std::int8_t> block);
  void Store(Plane plane, std::int8_t value, std::optional<Bounds>& answer) const;

  std::vector<Plane> planes_;
  BlockCache cache_;
  OpenTables tables_;
  PerProcessor<Tally> tallies_;
};

}  // namespace awari
