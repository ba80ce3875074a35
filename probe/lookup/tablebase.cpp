#include "probe/lookup/tablebase.h"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "probe/lookup/folder_reader.h"
#include "probe/lookup/packed_search.h"
#include "probe/lookup/resident_tables.h"

namespace awari {
namespace {

constexpr int kBeyondAnyValue = kMaxStones + 1;

bool IsPacked(FolderWatch::Version version) {
  return FolderWatch::FormOf(version) == Form::kPacked;
}

}  // namespace

struct Tablebase::Tables {
  explicit Tables(TablebaseOptions chosen)
      : options(std::move(chosen)),
        files(options.folder, options.rules, options.stand_in),
        reader(files, options.rules, options.cache_bytes, *options.file_system),
        watch(files, [this](int stones) { reader.Forget(stones); }),
        resident(options, watch),
        known(reader) {}

  PackedSearch NewSearch(PackedSearch::Reach reach) {
    return {{watch, reader, resident, known}, options.rules, reach};
  }

  // Calls ask(search) until the files stay as they are meanwhile. Returns the table that it lacked.
  template <class Ask>
  std::optional<int> Search(const Ask& ask) {
    constexpr int kMostTries = 8;
    for (int tries = 1;; ++tries) {
      PackedSearch search = NewSearch(PackedSearch::Reach::kFiles);
      ask(search);
      if (!search.MetAChange() || tries == kMostTries) return search.Missing();
      watch.Expire();
    }
  }

  // From the plain file. If that has just given way to the packed one, `version` is now of that.
  std::optional<Bounds> ReadPlain(FolderReader::Planes planes, const Board& board,
                                  FolderWatch::Version& version) {
    if (version == FolderWatch::kAbsent || IsPacked(version)) return std::nullopt;
    const std::optional<Bounds> bounds = reader.Find(planes, Address(board), version);
    if (!bounds) version = VersionNow(board.Stones());
    return bounds;
  }

  FolderWatch::Version VersionNow(int stones) {
    watch.Expire();
    return watch.VersionOf(stones);
  }

  Finding FindPacked(const Board& board, int alpha, int beta) {
    Bounds bounds;
    const std::optional<int> missing =
        Search([&](PackedSearch& search) { bounds = search.Find(board, alpha, beta); });
    if (missing == board.Stones()) return {.missing = missing};
    const bool settled = bounds.Exact() || bounds.lower >= beta || bounds.upper <= alpha;
    return {bounds, settled ? std::nullopt : missing};
  }

  Finding FindInFiles(const Board& board) {
    FolderWatch::Version version = watch.VersionOf(board.Stones());
    if (const std::optional<Bounds> bounds = ReadPlain(reader.AllPlanes(), board, version))
      return {bounds};
    if (!IsPacked(version)) return {.missing = board.Stones()};
    return FindPacked(board, -kBeyondAnyValue, kBeyondAnyValue);
  }

  std::optional<int> Probe(Plane plane, const Board& board) {
    const int stones = board.Stones();
    if (const ResidentTable* table = resident.Use(stones))
      return table->At(plane, BoardIndex(board));
    const Plane stored = StoredPlane(options.rules, plane);
    FolderWatch::Version version = watch.VersionOf(stones);
    if (const auto bounds = ReadPlain({&stored, 1}, board, version))
      return (*bounds).*FieldOf(stored);
    if (!IsPacked(version)) return std::nullopt;
    Interval number{};
    Search([&](PackedSearch& search) { number = search.Number(plane, board); });
    return number.Exact() ? std::optional(number.lower) : std::nullopt;
  }

  TablebaseOptions options;
  TableFiles files;
  FolderReader reader;
  FolderWatch watch;
  ResidentTables resident;
  KnownTables known;
};

Tablebase::Tablebase(TablebaseOptions options)
    : tables_(std::make_unique<Tables>(std::move(options))) {}

Tablebase::~Tablebase() = default;

Rules Tablebase::GetRules() const { return tables_->options.rules; }
const std::filesystem::path& Tablebase::Folder() const { return tables_->options.folder; }
int Tablebase::BudgetedStones() const { return tables_->resident.BudgetedStones(); }

bool Tablebase::Has(int stones) const {
  if (stones < 0 || stones > kMaxStones) return false;
  return tables_->resident.Current(stones) != nullptr ||
         (tables_->resident.Supplied(stones) && tables_->options.load_on_use) ||
         tables_->watch.VersionOf(stones) != FolderWatch::kAbsent;
}

TableSet Tablebase::Present(int stones) const {
  TableSet present;
  for (int each = 0; each <= stones; ++each) present[each] = Has(each);
  return present;
}

int Tablebase::CoveredStones() const {
  return StonesCoveredBy(
      [&](int stones) { return Has(stones) || tables_->resident.Supplied(stones); });
}

void Tablebase::Refresh() const { tables_->watch.Expire(); }

void Tablebase::RefreshResident() const {
  Refresh();
  for (int stones = 0; stones <= kMaxStones; ++stones) {
    tables_->resident.Current(stones);
    if (tables_->watch.LastSeen(stones) != FolderWatch::kAbsent) tables_->watch.VersionOf(stones);
  }
}

std::uint64_t Tablebase::Changes() const { return tables_->watch.Changes(); }

void Tablebase::Preload(int stones) const {
  for (int each = 0; each <= std::min(stones, kMaxStones); ++each) PreloadOne(each);
}

void Tablebase::PreloadOne(int stones) const { tables_->resident.Load(stones); }

Finding Tablebase::Find(const Board& board) const {
  if (const ResidentTable* resident = tables_->resident.Use(board.Stones()))
    return {resident->At(board)};
  return tables_->FindInFiles(board);
}

std::optional<Bounds> Tablebase::Probe(const Board& board) const {
  if (const ResidentTable* resident = tables_->resident.Use(board.Stones()))
    return resident->At(board);
  return tables_->FindInFiles(board).bounds;
}

std::optional<int> Tablebase::ProbeLower(const Board& board) const {
  return tables_->Probe(Plane::kLower, board);
}

std::optional<int> Tablebase::ProbeUpper(const Board& board) const {
  return tables_->Probe(Plane::kUpper, board);
}

std::optional<int> Tablebase::ProbeEstimate(const Board& board) const {
  return tables_->Probe(Plane::kValue, board);
}

int Tablebase::MissingFor(const Board& board) const {
  if (!IsPacked(tables_->watch.LastSeen(board.Stones()))) return board.Stones();
  return tables_
      ->Search([&](PackedSearch& search) {
        for (const Plane plane : tables_->reader.AllPlanes()) search.Number(plane, board);
      })
      .value_or(board.Stones());
}

Finding Tablebase::Find(const Board& board, int alpha, int beta) const {
  const int stones = board.Stones();
  if (const ResidentTable* resident = tables_->resident.Use(stones)) return {resident->At(board)};
  if (-stones >= beta || stones <= alpha) {
    return Has(stones) ? Finding{Bounds::Of(-stones, stones, 0)} : Finding{.missing = stones};
  }
  if (IsPacked(tables_->watch.VersionOf(stones))) {
    return tables_->FindPacked(board, std::max(alpha, -kBeyondAnyValue),
                               std::min(beta, kBeyondAnyValue));
  }
  if (GetRules() != Rules::kOware) return Find(board);

  // Each plane is a read. Most lower bounds are below 0 and most upper bounds above it, so a window
  // on one side is likelier to be settled by the bound of that side.
  Bounds bounds = Bounds::Of(-stones, stones, 0);
  const Plane likelier = beta <= 0 ? Plane::kLower : Plane::kUpper;
  for (const Plane plane : {likelier, OpponentsPlane(likelier), Plane::kValue}) {
    const std::optional<int> number = tables_->Probe(plane, board);
    if (!number) return Find(board);
    bounds.estimate = bounds.*FieldOf(plane) = static_cast<std::int8_t>(*number);
    if (bounds.lower >= beta || bounds.upper <= alpha) break;
  }
  return {bounds};
}

// NOLINTNEXTLINE(bugprone-exception-escape): a search of the memory alone throws nothing
std::optional<Bounds> Tablebase::ProbeCached(const Board& board) const noexcept {
  if (const std::optional<Bounds> bounds = ProbeResident(board)) return bounds;
  const FolderWatch::Version version = tables_->watch.LastSeen(board.Stones());
  FolderReader& reader = tables_->reader;
  if (!IsPacked(version)) return reader.FindCached(reader.AllPlanes(), Address(board), version);
  PackedSearch search = tables_->NewSearch(PackedSearch::Reach::kMemory);
  const Bounds bounds = search.Find(board, -kBeyondAnyValue, kBeyondAnyValue);
  return search.Missing() ? std::nullopt : std::optional(bounds);
}

CacheCounters Tablebase::Counters() const noexcept { return tables_->reader.Counters(); }

std::optional<Bounds> Tablebase::ProbeResident(const Board& board) const noexcept {
  const ResidentTable* resident = tables_->resident.LastSeen(board.Stones());
  if (resident == nullptr) return std::nullopt;
  return resident->At(board);
}

std::optional<int> Tablebase::ProbeBatch(std::span<const Board> boards,
                                         std::span<std::optional<Bounds>> answers) const {
  assert(boards.size() == answers.size());
  // Whether each table is there, and where, is asked once a batch and not once a board.
  struct Whereabouts {
    bool present;
    const ResidentTable* resident;
  };
  std::array<std::optional<Whereabouts>, kMaxStones + 1> tables;
  std::vector<BatchRequest> requests;
  for (std::size_t place = 0; place < boards.size(); ++place) {
    const int stones = boards[place].Stones();
    std::optional<Whereabouts>& table = tables[stones];
    if (!table) table = {Has(stones), tables_->resident.Use(stones)};
    answers[place] = std::nullopt;
    if (table->resident != nullptr) {
      answers[place] = table->resident->At(boards[place]);
    } else if (table->present) {
      if (requests.empty()) requests.reserve(boards.size() - place);
      requests.push_back({Address(boards[place]), place});
    }
  }
  SortByPiece(requests);
  std::optional<int> lacked;
  for (auto first = requests.begin(); first != requests.end();) {
    const int stones = first->address.Stones();
    const auto end = std::partition_point(first, requests.end(), [&](const BatchRequest& request) {
      return request.address.Stones() == stones;
    });
    const std::span of_table(first, end);
    const FolderWatch::Version version = tables_->watch.VersionOf(stones);
    if (!IsPacked(version)) tables_->reader.FindAll(of_table, version, answers);
    // In this order the searches of a packed table's boards share the most blocks.
    for (const auto& [address, place] : of_table) {
      if (answers[place]) continue;
      const auto [bounds, missing] = Find(boards[place]);
      answers[place] = bounds;
      if (bounds) lacked = std::max(lacked, missing);
    }
    first = end;
  }
  return lacked;
}

}  // namespace awari
