#include "probe/lookup/folder_reader.h"

#include <algorithm>
#include <cstring>

#include "awari/error.h"
#include "db/folder.h"
#include "db/records.h"

namespace awari {
namespace {

// An index page serves hundreds of blocks, and without it each of them takes a second read.
constexpr unsigned kPageCredit = BlockCache::kMostCredit;
constexpr unsigned kPieceCredit = 1;

//     the file: 10 bits, never 0 | the plane, or 3 for an index page: 2 | Address::Piece: 38
//
// With the file's version in a key, what is cached of a replaced file is never found again. Forget
// drops it long before the number comes round.
std::uint64_t CacheKey(std::uint32_t file, std::uint64_t kind, Address address) {
  constexpr int kFileShift = Address::kPieceBits + 2;
  constexpr std::uint32_t kFiles = (1 << (BlockCache::kKeyBits - kFileShift)) - 1;
  return std::uint64_t{file % kFiles + 1} << kFileShift | kind << Address::kPieceBits |
         address.Piece();
}

std::uint64_t PieceKey(Plane plane, Address address, FolderWatch::Version version) {
  return CacheKey(version, static_cast<std::uint64_t>(plane), address);
}

std::uint64_t PageKey(const OpenTable& table, std::uint64_t page) {
  return CacheKey(table.opening, kAllPlanes.size(),
                  {table.reader.Header().id.stones, 0, page * kPieceValues});
}

// The first requests, up to the first that is not `alike` the one before it.
template <class Alike>
std::span<const BatchRequest> Leading(std::span<const BatchRequest> requests, const Alike& alike) {
  std::size_t count = 1;
  while (count < requests.size() && alike(requests[count - 1].address, requests[count].address)) {
    ++count;
  }
  return requests.first(count);
}

}  // namespace

FolderReader::FolderReader(const TableFiles& files, Rules rules, std::uint64_t cache_bytes,
                           const FileSystem& file_system)
    : planes_(PlanesOf(rules)), cache_(cache_bytes), tables_(files, file_system) {}

// The file may have been repaired, replaced or removed since its header was read.
template <class Read>
auto FolderReader::Retrying(int stones, Version version, const Read& read) {
  try {
    return read();
  } catch (const Error&) {
    return RetryWhileReplaced(PathOf(stones, version), [&] {
      tables_.Close(stones);
      return read();
    });
  }
}

template <class Use>
auto FolderReader::WithPage(const OpenTable& table, std::uint64_t number, const Use& use) {
  const BlockCache::Handle cached = cache_.Find(PageKey(table, number), kPageCredit);
  IndexPage page;
  if (!cached) {
    table.reader.ReadPage(number, page);
    cache_.Insert(PageKey(table, number), kPageCredit / 2, page);
  }
  return use(cached ? *cached : page);
}

std::optional<TableHeader> FolderReader::HeaderOf(int stones, Version version) {
  return Retrying(stones, version, [&] {
    OpenTables::Lease lease(tables_);
    const OpenTable* const table = lease.Table(stones, version);
    return table != nullptr ? std::optional(table->reader.Header()) : std::nullopt;
  });
}

std::optional<Bounds> FolderReader::FindCached(Planes planes, Address address,
                                               Version version) noexcept {
  const BatchRequest request{address, 0};
  std::optional<Bounds> answer;
  const bool hit = version != FolderWatch::kAbsent &&
                   AnswerFromCache(planes, {{&request, 1}, version, {&answer, 1}});
  Count(hit ? &Tally::hits : &Tally::misses, 1);
  return hit ? answer : std::nullopt;
}

std::optional<Bounds> FolderReader::Find(Planes planes, Address address, Version version,
                                         std::optional<std::uint64_t> header) {
  if (version == FolderWatch::kAbsent) return std::nullopt;
  std::optional<Bounds> answer = FindCached(planes, address, version);
  if (answer) return answer;
  const BatchRequest request{address, 0};
  AnswerFromFile(planes, {{&request, 1}, version, {&answer, 1}, /*fills_cache=*/true, header});
  return answer;
}

void FolderReader::FindAll(std::span<BatchRequest> requests, Version version,
                           std::span<std::optional<Bounds>> answers) {
  if (version == FolderWatch::kAbsent) return;
  std::size_t missed = 0;  // they are moved to the front
  std::size_t missed_pieces = 0;
  for (std::size_t done = 0; done < requests.size();) {
    const std::span piece = Leading(requests.subspan(done),
                                    [](Address a, Address b) { return a.Piece() == b.Piece(); });
    done += piece.size();
    if (AnswerFromCache(planes_, {piece, version, answers})) continue;
    for (const BatchRequest& request : piece) requests[missed++] = request;
    missed_pieces += planes_.size();
  }
  Count(&Tally::hits, requests.size() - missed);
  Count(&Tally::misses, missed);
  // More than the cache holds would only push everything out, and themselves too.
  AnswerFromFile(planes_,
                 {requests.first(missed), version, answers, missed_pieces <= cache_.Capacity()});
}

CacheCounters FolderReader::Counters() noexcept {
  CacheCounters sums;
  for (const Tally& tally : tallies_) {
    sums.hits += tally.hits;
    sums.misses += tally.misses;
    sums.blocks += tally.blocks;
  }
  return sums;
}

void FolderReader::Forget(int stones) {
  tables_.Close(stones);
  const std::uint64_t first = Address(stones, 0, 0).Piece();
  const std::uint64_t end = Address(stones + 1, 0, 0).Piece();
  cache_.DropIf([&](std::uint64_t key) {
    const std::uint64_t piece = key % (1ULL << Address::kPieceBits);
    return first <= piece && piece < end;
  });
}

bool FolderReader::AnswerFromCache(Planes planes, const Job& job) noexcept {
  for (const Plane plane : planes) {
    const BlockCache::Handle piece =
        cache_.Find(PieceKey(plane, job.requests.front().address, job.version), kPieceCredit);
    if (!piece) return false;
    for (const auto& [address, place] : job.requests) {
      Store(plane, static_cast<std::int8_t>((*piece)[address.Offset()]), job.answers[place]);
    }
  }
  return true;
}

void FolderReader::AnswerFromFile(Planes planes, const Job& job) {
  for (const Plane plane : planes) {
    for (Job rest = job; !rest.requests.empty();) {
      const std::size_t answered = Retrying(rest.requests.front().address.Stones(), job.version,
                                            [&] { return ReadRun(plane, rest); });
      if (answered == 0) {
        for (const BatchRequest& request : job.requests) job.answers[request.place].reset();
        return;
      }
      rest.requests = rest.requests.subspan(answered);
    }
  }
}

std::size_t FolderReader::ReadRun(Plane plane, const Job& job) {
  // To read past this many values costs less than another call.
  constexpr std::uint64_t kWidestGap = 8 * kPieceValues;
  const Address first = job.requests.front().address;
  OpenTables::Lease lease(tables_);
  const OpenTable* const table = lease.Table(first.Stones(), job.version);
  if (table == nullptr || (job.header && job.header != table->reader.Header().checksum)) return 0;
  const Layout& layout = table->reader.GetLayout();
  const auto block_of = [&](Address at) { return layout.BlockOf(plane, at.Split(), at.Index()); };
  const std::uint64_t page_number = layout.PageOf(block_of(first));
  const std::span requests = Leading(job.requests, [&](Address before, Address next) {
    return next.Piece() == before.Piece() ||
           (next.Split() == before.Split() && layout.PageOf(block_of(next)) == page_number &&
            next.Index() - before.Index() <= kWidestGap);
  });

  if (job.fills_cache) cache_.PrepareInsert(PieceKey(plane, first, job.version));
  const std::uint64_t start = first.Index() - first.Offset();
  WithPage(*table, page_number, [&](const IndexPage& page) {
    BlockRun run(table->reader, page,
                 {plane, first.Split(), start, requests.back().address.Index() + 1 - start},
                 lease.Decoder());
    std::array<std::int8_t, kMostBlockValues> room;
    std::span<const std::int8_t> block;
    std::uint64_t block_first = 0;
    for (const auto& [address, place] : requests) {
      if (address.Index() >= block_first + block.size()) {
        block = run.Decode(address.Index(), room.data());
        Count(&Tally::blocks, 1);
        block_first = address.Index() & ~(layout.BlockValues() - 1);
        if (job.fills_cache)
          Keep(plane, {first.Stones(), first.Split(), block_first}, job.version, block);
      }
      Store(plane, block[address.Index() - block_first], job.answers[place]);
    }
  });
  return requests.size();
}

// A cached block has its length in place of its checksum.
std::optional<int> FolderReader::FindCachedRank(const TableHeader& header, Plane plane,
                                                Address address, Version version) noexcept {
  const BlockCache::Handle block = cache_.Find(PieceKey(plane, address, version), kPieceCredit);
  Count(block ? &Tally::hits : &Tally::misses, 1);
  if (!block) return std::nullopt;
  return header.ModelOf(plane).codes.RankAt(
      std::span(*block).first(RecordAt<std::uint32_t>(*block, 0)), address.Offset());
}

std::optional<int> FolderReader::FindRank(const TableHeader& header, Plane plane, Address address,
                                          Version version) {
  if (const std::optional<int> rank = FindCachedRank(header, plane, address, version)) return rank;
  return Retrying(address.Stones(), version,
                  [&] { return ReadRank(header, plane, address, version); });
}

std::optional<int> FolderReader::ReadRank(const TableHeader& header, Plane plane, Address address,
                                          Version version) {
  static_assert(kPieceValues == 1 << BlockBitsOf(kPackedFormatVersion));
  OpenTables::Lease lease(tables_);
  const OpenTable* const table = lease.Table(address.Stones(), version);
  if (table == nullptr || table->reader.Header().checksum != header.checksum) return std::nullopt;
  const Layout& layout = table->reader.GetLayout();
  const std::uint64_t page_number =
      layout.PageOf(layout.BlockOf(plane, address.Split(), address.Index()));
  cache_.PrepareInsert(PieceKey(plane, address, version));
  return WithPage(*table, page_number, [&](const IndexPage& page) {
    BlockRun run(table->reader, page, {plane, address.Split(), address.Index(), 1},
                 lease.Decoder());
    const std::span block = run.Unseal(address.Index());
    const std::optional<int> rank = header.ModelOf(plane).codes.RankAt(block, address.Offset());
    if (!rank) run.ThrowUndecodable(address.Index());
    Count(&Tally::blocks, 1);
    const auto bytes = static_cast<std::uint32_t>(block.size());
    std::memcpy(block.data(), &bytes, sizeof bytes);
    if (bytes <= sizeof(BlockCache::Entry))
      cache_.Insert(PieceKey(plane, address, version), /*credit=*/0, block);
    return rank;
  });
}

void FolderReader::Keep(Plane plane, Address first, Version version,
                        std::span<const std::int8_t> block) {
  for (std::size_t at = 0; at < block.size(); at += kPieceValues) {
    const Address piece(first.Stones(), first.Split(), first.Index() + at);
    cache_.Insert(PieceKey(plane, piece, version), /*credit=*/0,
                  std::as_bytes(block.subspan(at, std::min(kPieceValues, block.size() - at))));
  }
}

void FolderReader::Store(Plane plane, std::int8_t value, std::optional<Bounds>& answer) const {
  if (!answer || planes_.size() == 1) {
    answer = Bounds::Exactly(value);
  } else {
    (*answer).*FieldOf(plane) = value;
  }
}

}  // namespace awari
