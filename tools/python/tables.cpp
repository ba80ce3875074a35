#include "tables.h"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "db/folder.h"
#include "db/table_stream.h"
#include "engine/report/json.h"
#include "game/notation.h"
#include "game/rule_names.h"
#include "probe/lookup/move_values.h"
#include "solver/runtime/machine.h"

namespace awari::python {
namespace {

std::uint64_t CheckedBytes(const std::string& name, std::int64_t bytes) {
  if (bytes < 0) throw Error(ErrorCode::kBadInput, name + " must not be negative.");
  return bytes;
}

// Writes one element of each of the three arrays that follow each other from `lower` on.
void StoreBounds(const std::optional<Bounds>& bounds, std::int8_t* lower, std::size_t elements) {
  const Bounds stored = bounds.value_or(Bounds::Exactly(kNoValue));
  lower[0] = stored.lower;
  lower[elements] = stored.upper;
  lower[2 * elements] = stored.estimate;
}

// No array can show that an estimate of oware is the worse for it.
void WarnIfLacked(const Tablebase& tables, std::optional<int> stones) {
  if (!stones) return;
  const Error missing = MissingTableError(tables.Folder(), {tables.GetRules(), *stones});
  constexpr int kCallersLevel = 2;
  if (PyErr_WarnFormat(
          PyExc_RuntimeWarning, kCallersLevel,
          "%s A packed table needs it, so some bounds are wider and some estimates worse.",
          missing.what()) != 0) {
    throw py::error_already_set();
  }
}

}  // namespace

Tables::Tables(const std::string& folder, const std::string& rules, std::int64_t resident_bytes,
               std::int64_t cache_bytes)
    : tables_({.folder = folder,
               .rules = ParseRules(rules),
               .cache_bytes = CheckedBytes("cache_bytes", cache_bytes),
               .resident_bytes = CheckedBytes("resident_bytes", resident_bytes),
               .supply = [this](TableId id) { return small_tables_.Get(id); },
               .supplied_stones = kMaxSmallStones}) {}

void Tables::Preload() const {
  const py::gil_scoped_release release;
  tables_.Preload(tables_.BudgetedStones());
}

std::string Tables::Query(const std::string& text, std::optional<double> seconds,
                          std::optional<std::uint64_t> nodes, bool exact, bool line,
                          const Stop& stop) const {
  constexpr double kDay = 24 * 60 * 60;
  const py::gil_scoped_release release;
  AnswerOptions options{
      .search = {.nodes = nodes, .stop = &stop.flag}, .exact = exact, .line = line};
  if (seconds) {
    if (!(*seconds >= 0 && *seconds <= kDay)) {
      throw Error(ErrorCode::kBadInput, "time must be 0 to 86400 seconds.");
    }
    options.search.time = std::chrono::milliseconds(static_cast<std::int64_t>(1000 * *seconds));
  }
  const Game game = PlaySetup(tables_.GetRules(), ParseSetup(text));
  return JsonText(ToJson(Answerer(tables_).Ask(game, options)));
}

py::array_t<std::int8_t> Tables::Values(const py::array& array) const {
  const std::vector<Board> boards = BoardsOf(array);
  py::array_t<std::int8_t> planes({std::size_t{3}, boards.size()});
  std::int8_t* next = planes.mutable_data();
  std::optional<int> lacked;
  {
    const py::gil_scoped_release release;
    std::vector<std::optional<Bounds>> answers(boards.size());
    lacked = tables_.ProbeBatch(boards, answers);
    for (const std::optional<Bounds>& bounds : answers) StoreBounds(bounds, next++, boards.size());
  }
  WarnIfLacked(tables_, lacked);
  return planes;
}

py::tuple Tables::Moves(const py::array& array) const {
  const std::vector<Board> boards = BoardsOf(array);
  py::array_t<std::int8_t> planes({std::size_t{3}, boards.size(), std::size_t{kRowPits}});
  py::array_t<bool> legal({boards.size(), std::size_t{kRowPits}});
  std::int8_t* next = planes.mutable_data();
  std::optional<int> lacked;
  bool* next_legal = legal.mutable_data();
  {
    const py::gil_scoped_release release;
    std::vector<MoveValues> answers(boards.size());
    lacked = ProbeMoves(tables_, boards, answers);
    for (const MoveValues& moves : answers) {
      for (const PitValue& move : moves) {
        StoreBounds(move.bounds, next++, boards.size() * kRowPits);
        *next_legal++ = move.legal;
      }
    }
  }
  WarnIfLacked(tables_, lacked);
  return py::make_tuple(planes, legal);
}

py::array_t<std::int8_t> Tables::Table(std::int64_t stones,
                                       const std::optional<std::string>& plane) {
  const TableId id{tables_.GetRules(), CheckedStones(stones)};
  const Plane stored = StoredPlane(id.rules, ChoosePlane(id.rules, plane));
  if (!tables_.Has(id.stones)) throw MissingTableError(tables_.Folder(), id);
  if (BoardCount(id.stones) > AvailableMemory()) {
    throw Error(ErrorCode::kOutOfMemory, TablePath(tables_.Folder(), id).string() +
                                             ": too large for this machine's memory. `awari "
                                             "export` streams it to a file that NumPy can map.");
  }
  py::array_t<std::int8_t> values(BoardCount(id.stones));
  std::int8_t* next = values.mutable_data();
  {
    const py::gil_scoped_release release;
    const auto append = [&](std::span<const std::int8_t> piece) {
      next = std::ranges::copy(piece, next).out;
    };
    if (id.stones <= kMaxSmallStones && !HasTable(tables_.Folder(), id)) {
      append((*small_tables_.Get(id))[stored]);
    } else {
      StreamPlane(TableReader(tables_.Folder(), id), stored, append);
    }
  }
  return values;
}

}  // namespace awari::python
