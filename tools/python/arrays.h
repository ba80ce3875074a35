// Boards to and from NumPy. Each call is made with the interpreter lock, and releases it to work.
#pragma once

#include <pybind11/numpy.h>

#include <cstdint>
#include <vector>

#include "awari/board.h"

namespace awari::python {

namespace py = pybind11;

// Throws Error(kBadInput) unless it is 0 to kMaxStones.
int CheckedStones(std::int64_t stones);

// Takes an (N, 12) array of uint8 or int64. Throws Error(kBadInput) for an impossible board.
std::vector<Board> BoardsOf(const py::array& array);

py::array_t<std::int64_t> IndexesOf(const py::array& array);
py::array_t<std::uint8_t> BoardsAt(std::int64_t stones, const py::array_t<std::int64_t>& indexes);

}  // namespace awari::python
