#include "probe/lookup/tablebase.h"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <list>
#include <mutex>
#include <utility>
#include <vector>

#include "db/folder.h"
#include "db/table_stream.h"
#include "probe/lookup/folder_reader.h"
#include "probe/lookup/resident_table.h"

namespace awari {
namespace {

int StonesWithin(Rules rules, std::uint64_t bytes) {
  for (int stones = 0; stones <= kMaxStones; ++stones) {
    const std::uint64_t table_bytes = BoardCount(stones) * PlanesOf(rules).size();
    if (table_bytes > bytes) return stones - 1;
    bytes -= table_bytes;
  }
  return kMaxStones;
}

// One board of a batch that has to be read from a file.
struct BatchRequest {
  Address address;
  std::size_t place;  // in the batch
};

}  // namespace

class Tablebase::Tables {
 public:
  explicit Tables(TablebaseOptions options)
      : options_(std::move(options)),
        budgeted_stones_(StonesWithin(options_.rules, options_.resident_bytes)),
        watch_(options_.folder, options_.rules),
        reader_(options_.folder, options_.rules, options_.cache_bytes) {}

  const TablebaseOptions& Options() const { return options_; }
  int BudgetedStones() const { return budgeted_stones_; }
  FolderWatch& Watch() { return watch_; }

  bool Supplied(int stones) const { return options_.supply && stones <= options_.supplied_stones; }

  bool Has(int stones) {
    return Current(stones) != nullptr || (Supplied(stones) && options_.load_on_use) ||
           watch_.VersionOf(stones) != FolderWatch::kAbsent;
  }

  // The table in memory as it was last seen, or null.
  const ResidentTable* Resident(int stones) const {
    const Loaded* loaded = slots_[stones].resident.load(std::memory_order_acquire);
    return loaded != nullptr ? &loaded->table : nullptr;
  }

  // The same, but a table whose file has changed is given up first.
  const ResidentTable* Current(int stones) {
    std::atomic<const Loaded*>& resident = slots_[stones].resident;
    const Loaded* loaded = resident.load(std::memory_order_acquire);
    if (loaded == nullptr) return nullptr;
    if (!loaded->checksum || loaded->version == watch_.VersionOf(stones)) return &loaded->table;
    resident.compare_exchange_strong(loaded, nullptr);
    return nullptr;
  }

  // The same, but loaded now if memory is where it belongs.
  const ResidentTable* Load(int stones) {
    if (const ResidentTable* resident = Current(stones)) return resident;
    if (stones > budgeted_stones_ && !Supplied(stones)) return nullptr;
    const FolderWatch::Version version = watch_.VersionOf(stones);
    if (version == FolderWatch::kAbsent ? !Supplied(stones) : stones > budgeted_stones_) {
      return nullptr;
    }
    Slot& slot = slots_[stones];
    const std::lock_guard lock(slot.loading);
    if (const ResidentTable* resident = Current(stones)) return resident;
    const TableId id{options_.rules, stones};
    Loaded& loaded = version == FolderWatch::kAbsent ? slot.kept.emplace_back(options_.supply(id))
                                                     : Expand(slot, id);
    loaded.version = version;
    slot.resident.store(&loaded, std::memory_order_release);
    return &loaded.table;
  }

  const ResidentTable* Use(int stones) {
    return options_.load_on_use ? Load(stones) : Current(stones);
  }

  std::optional<int> Probe(Plane plane, const Board& board) {
    if (const ResidentTable* resident = Use(board.Stones())) {
      return resident->At(plane, BoardIndex(board));
    }
    const Address address(board);
    int value = 0;
    if (reader_.WithBlock(StoredPlane(options_.rules, plane), address,
                          watch_.VersionOf(board.Stones()),
                          [&](const Block& block) { value = block[address.Offset()]; })) {
      return value;
    }
    return std::nullopt;
  }

  // Answers requests that all fall in one block.
  void ReadBlock(std::span<const BatchRequest> requests, std::span<std::optional<Bounds>> answers) {
    const Address address = requests.front().address;
    const FolderWatch::Version version = watch_.VersionOf(address.Stones());
    const bool found = reader_.WithBlock(Plane::kValue, address, version, [&](const Block& block) {
      for (const auto& [at, place] : requests) answers[place] = Bounds::Exactly(block[at.Offset()]);
    });
    if (!found || options_.rules != Rules::kOware) return;
    for (const Plane plane : {Plane::kLower, Plane::kUpper}) {
      const auto bound = plane == Plane::kLower ? &Bounds::lower : &Bounds::upper;
      const auto fill = [&](const Block& block) {
        for (const auto& [at, place] : requests) (*answers[place]).*bound = block[at.Offset()];
      };
      if (reader_.WithBlock(plane, address, version, fill)) continue;
      for (const BatchRequest& request : requests) answers[request.place].reset();
      return;
    }
  }

 private:
  struct Loaded {
    explicit Loaded(std::shared_ptr<const MemoryTable> values) : table(std::move(values)) {}

    ResidentTable table;
    std::optional<std::uint64_t> checksum;  // of its file; one that was supplied stays right
    std::atomic<FolderWatch::Version> version = FolderWatch::kAbsent;
  };

  struct Slot {
    std::atomic<const Loaded*> resident = nullptr;
    std::mutex loading;
    // Readers take no lock, so a table is never freed. A file that is rebuilt as it was finds its
    // values here, and only one with other values takes more memory.
    std::list<Loaded> kept;
  };

  Loaded& Expand(Slot& slot, TableId id) const {
    const TableFile file(options_.folder, id);
    const std::optional checksum = file.ContentChecksum();
    const auto same = std::ranges::find(slot.kept, checksum, &Loaded::checksum);
    if (same != slot.kept.end()) return *same;
    Loaded& loaded = slot.kept.emplace_back(std::make_shared<const MemoryTable>(LoadTable(file)));
    loaded.checksum = checksum;
    return loaded;
  }

  TablebaseOptions options_;
  int budgeted_stones_;
  std::array<Slot, kMaxStones + 1> slots_;
  FolderWatch watch_;
  FolderReader reader_;
};

Tablebase::Tablebase(TablebaseOptions options)
    : tables_(std::make_unique<Tables>(std::move(options))) {}

Tablebase::~Tablebase() = default;

Rules Tablebase::GetRules() const { return tables_->Options().rules; }
const std::filesystem::path& Tablebase::Folder() const { return tables_->Options().folder; }
int Tablebase::BudgetedStones() const { return tables_->BudgetedStones(); }

bool Tablebase::Has(int stones) const {
  return stones >= 0 && stones <= kMaxStones && tables_->Has(stones);
}

TableSet Tablebase::Present(int stones) const {
  TableSet present;
  for (int each = 0; each <= stones; ++each) present[each] = Has(each);
  return present;
}

int Tablebase::CoveredStones() const {
  return StonesCoveredBy([&](int stones) { return Has(stones) || tables_->Supplied(stones); });
}

void Tablebase::Refresh() const { tables_->Watch().Expire(); }

void Tablebase::RefreshResident() const {
  Refresh();
  for (int stones = 0; stones <= kMaxStones; ++stones) tables_->Current(stones);
}

std::uint64_t Tablebase::Changes() const { return tables_->Watch().Changes(); }

void Tablebase::Preload(int stones) const {
  for (int each = 0; each <= std::min(stones, kMaxStones); ++each) PreloadOne(each);
}

void Tablebase::PreloadOne(int stones) const { tables_->Load(stones); }

std::optional<Bounds> Tablebase::Probe(const Board& board) const {
  if (const ResidentTable* resident = tables_->Use(board.Stones())) return resident->At(board);
  const BatchRequest request{Address(board), 0};
  std::optional<Bounds> answer;
  tables_->ReadBlock({&request, 1}, {&answer, 1});
  return answer;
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

std::optional<Bounds> Tablebase::ProbeResident(const Board& board) const noexcept {
  const ResidentTable* resident = tables_->Resident(board.Stones());
  if (resident == nullptr) return std::nullopt;
  return resident->At(board);
}

void Tablebase::ProbeBatch(std::span<const Board> boards,
                           std::span<std::optional<Bounds>> answers) const {
  assert(boards.size() == answers.size());
  // Whether each table is there is asked once a batch, not once a board.
  std::array<std::optional<bool>, kMaxStones + 1> present;
  std::vector<BatchRequest> requests;
  for (std::size_t place = 0; place < boards.size(); ++place) {
    const int stones = boards[place].Stones();
    answers[place] = std::nullopt;
    if (!present[stones]) present[stones] = tables_->Has(stones);
    if (!*present[stones]) continue;
    if (const ResidentTable* resident = tables_->Use(stones)) {
      answers[place] = resident->At(boards[place]);
    } else {
      requests.push_back({Address(boards[place]), place});
    }
  }
  const auto block_of = [](const BatchRequest& request) { return request.address.BlockKey(); };
  std::sort(requests.begin(), requests.end(),
            [&](const auto& a, const auto& b) { return block_of(a) < block_of(b); });
  for (auto first = requests.begin(); first != requests.end();) {
    const auto last = std::find_if(first, requests.end(), [&](const BatchRequest& request) {
      return block_of(request) != block_of(*first);
    });
    tables_->ReadBlock({&*first, static_cast<std::size_t>(last - first)}, answers);
    first = last;
  }
}

}  // namespace awari
