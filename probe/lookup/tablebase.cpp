#include "probe/lookup/tablebase.h"

#include <algorithm>
#include <cassert>
#include <utility>
#include <vector>

#include "db/folder.h"
#include "probe/lookup/folder_reader.h"
#include "probe/lookup/resident_tables.h"

namespace awari {

struct Tablebase::Tables {
  explicit Tables(TablebaseOptions chosen)
      : options(std::move(chosen)),
        reader(options.folder, options.rules, options.cache_bytes, *options.file_system),
        watch(options.folder, options.rules, [this](int stones) { reader.Forget(stones); }),
        resident(options, watch) {}

  std::optional<int> Probe(Plane plane, const Board& board) {
    const int stones = board.Stones();
    if (const ResidentTable* table = resident.Use(stones))
      return table->At(plane, BoardIndex(board));
    const Plane stored = StoredPlane(options.rules, plane);
    const auto bounds = reader.Find({&stored, 1}, Address(board), watch.VersionOf(stones));
    return bounds ? std::optional<int>((*bounds).*FieldOf(stored)) : std::nullopt;
  }

  TablebaseOptions options;
  FolderReader reader;
  FolderWatch watch;
  ResidentTables resident;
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

std::optional<Bounds> Tablebase::Probe(const Board& board) const {
  const int stones = board.Stones();
  if (const ResidentTable* resident = tables_->resident.Use(stones)) return resident->At(board);
  FolderReader& reader = tables_->reader;
  return reader.Find(reader.AllPlanes(), Address(board), tables_->watch.VersionOf(stones));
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

std::optional<Bounds> Tablebase::ProbeWindow(const Board& board, int alpha, int beta) const {
  const int stones = board.Stones();
  if (const ResidentTable* resident = tables_->resident.Use(stones)) return resident->At(board);
  if (-stones >= beta || stones <= alpha) {
    return Has(stones) ? std::optional(Bounds::Of(-stones, stones, 0)) : std::nullopt;
  }
  if (GetRules() != Rules::kOware) return Probe(board);

  // Each plane is a read. Most lower bounds are below 0 and most upper bounds above it, so a window
  // on one side is likelier to be settled by the bound of that side.
  Bounds bounds = Bounds::Of(-stones, stones, 0);
  const Plane likelier = beta <= 0 ? Plane::kLower : Plane::kUpper;
  for (const Plane plane : {likelier, OpponentsPlane(likelier), Plane::kValue}) {
    const std::optional<int> number = tables_->Probe(plane, board);
    if (!number) return std::nullopt;
    bounds.estimate = bounds.*FieldOf(plane) = static_cast<std::int8_t>(*number);
    if (bounds.lower >= beta || bounds.upper <= alpha) break;
  }
  return bounds;
}

std::optional<Bounds> Tablebase::ProbeCached(const Board& board) const noexcept {
  if (const std::optional<Bounds> bounds = ProbeResident(board)) return bounds;
  FolderReader& reader = tables_->reader;
  return reader.FindCached(reader.AllPlanes(), Address(board),
                           tables_->watch.LastSeen(board.Stones()));
}

CacheCounters Tablebase::Counters() const noexcept { return tables_->reader.Counters(); }

std::optional<Bounds> Tablebase::ProbeResident(const Board& board) const noexcept {
  const ResidentTable* resident = tables_->resident.LastSeen(board.Stones());
  if (resident == nullptr) return std::nullopt;
  return resident->At(board);
}

void Tablebase::ProbeBatch(std::span<const Board> boards,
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
  for (auto first = requests.begin(); first != requests.end();) {
    const int stones = first->address.Stones();
    const auto end = std::partition_point(first, requests.end(), [&](const BatchRequest& request) {
      return request.address.Stones() == stones;
    });
    tables_->reader.FindAll({&*first, static_cast<std::size_t>(end - first)},
                            tables_->watch.VersionOf(stones), answers);
    first = end;
  }
}

}  // namespace awari
