#include "probe/tablebase.h"

#include <algorithm>
#include <atomic>
#include <cassert>
#include <mutex>
#include <utility>
#include <vector>

#include "db/table_stream.h"
#include "probe/folder_reader.h"
#include "probe/resident_table.h"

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
        reader_(options_.folder, options_.rules, options_.cache_bytes) {}

  const TablebaseOptions& Options() const { return options_; }
  int BudgetedStones() const { return budgeted_stones_; }

  bool Has(int stones) const {
    return Resident(stones) != nullptr || Supplied(stones) || reader_.Has(stones);
  }

  const ResidentTable* Resident(int stones) const {
    return slots_[stones].resident.load(std::memory_order_acquire);
  }

  // The table in memory, loaded now if that is where it belongs; otherwise null.
  const ResidentTable* Use(int stones) {
    if (const ResidentTable* resident = Resident(stones)) return resident;
    if (stones > budgeted_stones_ &&
        (!Supplied(stones) || slots_[stones].on_disk.load(std::memory_order_relaxed))) {
      return nullptr;
    }
    return Load(stones);
  }

  std::optional<int> Probe(Plane plane, const Board& board) {
    if (const ResidentTable* resident = Use(board.Stones())) {
      return resident->At(plane, BoardIndex(board));
    }
    const Address address(board);
    int value = 0;
    if (reader_.WithBlock(StoredPlane(options_.rules, plane), address,
                          [&](const Block& block) { value = block[address.Offset()]; })) {
      return value;
    }
    if (plane == Plane::kValue || !Probe(Plane::kValue, board)) return std::nullopt;
    return WidestBound(plane, board.Stones());
  }

  // Answers requests that all fall in one block.
  void ReadBlock(std::span<const BatchRequest> requests, std::span<std::optional<Bounds>> answers) {
    const Address address = requests.front().address;
    const bool found = reader_.WithBlock(Plane::kValue, address, [&](const Block& block) {
      for (const auto& [at, place] : requests) answers[place] = Bounds::Exactly(block[at.Offset()]);
    });
    if (!found || options_.rules != Rules::kOware) return;
    for (const Plane plane : {Plane::kLower, Plane::kUpper}) {
      const auto bound = plane == Plane::kLower ? &Bounds::lower : &Bounds::upper;
      const auto fill = [&](const auto& value_at) {
        for (const auto& [at, place] : requests) (*answers[place]).*bound = value_at(at.Offset());
      };
      if (!reader_.WithBlock(plane, address, [&](const Block& block) {
            fill([&](std::size_t offset) { return block[offset]; });
          })) {
        fill([&](std::size_t) { return WidestBound(plane, address.Stones()); });
      }
    }
  }

 private:
  struct Slot {
    std::atomic<const ResidentTable*> resident = nullptr;
    std::atomic<bool> on_disk = false;  // seen in the folder, so not to be supplied
    std::mutex loading;
    std::optional<ResidentTable> storage;
  };

  bool Supplied(int stones) const { return options_.supply && stones <= options_.supplied_stones; }

  const ResidentTable* Load(int stones) {
    Slot& slot = slots_[stones];
    const std::lock_guard lock(slot.loading);
    if (slot.storage) return &*slot.storage;
    const TableId id{options_.rules, stones};
    if (!reader_.Has(stones)) {
      if (!Supplied(stones)) return nullptr;
      slot.storage.emplace(options_.supply(id));
    } else if (stones <= budgeted_stones_) {
      slot.storage.emplace(
          std::make_shared<const MemoryTable>(LoadTable(TableFile(options_.folder, id))));
    } else {
      slot.on_disk.store(true, std::memory_order_relaxed);
      return nullptr;
    }
    slot.resident.store(&*slot.storage, std::memory_order_release);
    return &*slot.storage;
  }

  TablebaseOptions options_;
  int budgeted_stones_;
  std::array<Slot, kMaxStones + 1> slots_;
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

int Tablebase::CoveredStones() const {
  int stones = 0;
  while (Has(stones)) ++stones;
  return stones - 1;
}

void Tablebase::Preload(int stones) const {
  for (int each = 0; each <= std::min(stones, kMaxStones); ++each) tables_->Use(each);
}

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
