#include "arrays.h"

#include <algorithm>
#include <string>

#include "indexer/index.h"
#include "probe/api/board_check.h"

namespace awari::python {
namespace {

template <class Count>
std::vector<Board> ReadBoards(const py::array& array) {
  const py::array_t<Count, py::array::c_style> packed(array);
  const Count* counts = packed.data();
  std::vector<Board> boards(packed.size() / kBoardPits);
  const py::gil_scoped_release release;
  for (std::size_t row = 0; row < boards.size(); ++row, counts += kBoardPits) {
    Pits pits;
    std::uint64_t all_bits = 0;
    for (int pit = 0; pit < kBoardPits; ++pit) {
      all_bits |= counts[pit];
      pits[pit] = static_cast<std::uint8_t>(counts[pit]);
    }
    boards[row] = Board::FromPits(pits);
    if (all_bits > UINT8_MAX || !IsPossible(boards[row])) {
      ThrowImpossible("board " + std::to_string(row));
    }
  }
  return boards;
}

}  // namespace

int CheckedStones(std::int64_t stones) {
  if (stones >= 0 && stones <= kMaxStones) return static_cast<int>(stones);
  throw Error(ErrorCode::kBadInput, "stones must be 0 to 48, not " + std::to_string(stones) + ".");
}

std::vector<Board> BoardsOf(const py::array& array) {
  return array.itemsize() == 1 ? ReadBoards<std::uint8_t>(array) : ReadBoards<std::int64_t>(array);
}

py::array_t<std::int64_t> IndexesOf(const py::array& array) {
  const std::vector<Board> boards = BoardsOf(array);
  py::array_t<std::int64_t> indexes(boards.size());
  {
    const py::gil_scoped_release release;
    std::ranges::transform(boards, indexes.mutable_data(), BoardIndex);
  }
  return indexes;
}

py::array_t<std::uint8_t> BoardsAt(std::int64_t stones, const py::array_t<std::int64_t>& indexes) {
  const std::uint64_t count = BoardCount(CheckedStones(stones));
  const auto wanted = indexes.unchecked<1>();
  py::array_t<std::uint8_t> boards({wanted.size(), py::ssize_t{kBoardPits}});
  std::uint8_t* pits = boards.mutable_data();
  {
    const py::gil_scoped_release release;
    for (py::ssize_t row = 0; row < wanted.size(); ++row) {
      const auto index = static_cast<std::uint64_t>(wanted[row]);
      if (index >= count) {
        throw Error(ErrorCode::kBadInput, "an index of " + std::to_string(stones) +
                                              " stones must be 0 to " + std::to_string(count - 1) +
                                              ", not " + std::to_string(wanted[row]) + ".");
      }
      pits = std::ranges::copy(BoardAt(static_cast<int>(stones), index).ToPits(), pits).out;
    }
  }
  return boards;
}

}  // namespace awari::python
