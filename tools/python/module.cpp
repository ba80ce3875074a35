// awari._core, the C++ half of the Python package. awari/_core.pyi has its signatures.
#include <pybind11/functional.h>
#include <pybind11/stl.h>

#include "db/folder.h"
#include "game/notation.h"
#include "game/rule_names.h"
#include "indexer/index.h"
#include "pack/pack_plan.h"
#include "tables.h"

namespace awari::python {
namespace {

const char* ExceptionName(ErrorCode code) {
  switch (code) {
    case ErrorCode::kBadInput:
      return "BadInputError";
    case ErrorCode::kMissingTable:
      return "MissingTableError";
    case ErrorCode::kDamagedTable:
      return "DamagedTableError";
    case ErrorCode::kNewerFormat:
      return "NewerFormatError";
    case ErrorCode::kSystem:
      return "FileError";
    case ErrorCode::kOutOfMemory:
      return "OutOfMemoryError";
    case ErrorCode::kLocked:
      return "LockedError";
    default:
      return "Error";
  }
}

void TranslateError(std::exception_ptr thrown) {
  try {
    if (thrown) std::rethrow_exception(std::move(thrown));
  } catch (const Error& error) {
    const py::object type = py::module_::import("awari.errors").attr(ExceptionName(error.Code()));
    // A message may hold a file's name, which need not be UTF-8.
    const py::object message = py::bytes(error.what()).attr("decode")("utf-8", "replace");
    PyErr_SetObject(type.ptr(), message.ptr());
  }
}

int CheckedThreads(std::optional<int> threads) {
  constexpr int kMaxThreads = 4096;
  if (threads && (*threads < 1 || *threads > kMaxThreads)) {
    throw Error(ErrorCode::kBadInput, "threads must be 1 to 4096, or None.");
  }
  return threads.value_or(0);
}

std::uint64_t CheckedMemory(std::optional<std::int64_t> bytes) {
  if (bytes && *bytes < 1)
    throw Error(ErrorCode::kBadInput, "memory_bytes must be positive, or None.");
  return bytes.value_or(0);
}

// Tells Python the stones of each table.
auto Telling(const std::function<void(int)>& on_table) {
  return [&](const auto& report) {
    if (on_table) on_table(report.id.stones);
  };
}

void Build(const std::string& folder, const std::string& rules, std::int64_t stones,
           std::optional<int> threads, std::optional<std::int64_t> memory_bytes,
           const std::string& scratch, bool repair, bool pack,
           const std::function<void(int)>& on_table, const Stop& stop) {
  const py::gil_scoped_release release;
  BuildOptions options{.folder = folder,
                       .rules = ParseRules(rules),
                       .stones = CheckedStones(stones),
                       .threads = CheckedThreads(threads),
                       .memory = CheckedMemory(memory_bytes),
                       .scratch = scratch,
                       .repair = repair,
                       .for_packing = pack,
                       .stop = &stop.flag,
                       .on_table = Telling(on_table)};
  options.on_plan = [&](const BuildPlan& plan) { RequireRoomToPackAfter(options, plan); };
  BuildTables(options);
  if (pack) PackTables(PackingAfter(options));
}

void Pack(const std::string& folder, const std::string& rules, std::optional<std::int64_t> stones,
          std::optional<std::int64_t> min_stones, bool remove, std::optional<int> threads,
          std::optional<std::int64_t> memory_bytes, const std::function<void(int)>& on_table,
          const Stop& stop) {
  const py::gil_scoped_release release;
  const PackOptions options{
      .folder = ExistingFolder(folder),
      .rules = ParseRules(rules),
      .min_stones = min_stones ? std::optional(CheckedStones(*min_stones)) : std::nullopt,
      .stones = CheckedStones(stones.value_or(kMaxStones)),
      .remove = remove,
      .threads = CheckedThreads(threads),
      .memory = CheckedMemory(memory_bytes),
      .stop = &stop.flag,
      .on_table = Telling(on_table)};
  RequireTablesToPack(options, stones.has_value());
  PackTables(options);
}

void DefineModule(py::module_& core) {
  py::register_local_exception_translator(TranslateError);
  core.attr("__version__") = AWARI_VERSION;
  core.attr("NO_VALUE") = int{kNoValue};

  py::class_<Stop>(core, "Stop").def(py::init()).def("set", [](Stop& stop) { stop.flag = true; });
  py::class_<Tables>(core, "Tables")
      .def(py::init<const std::string&, const std::string&, std::int64_t, std::int64_t>())
      .def("abandon", [](py::handle self) { self.inc_ref(); })
      .def("preload", &Tables::Preload)
      .def("refresh", &Tables::Refresh)
      .def("covered_stones", &Tables::CoveredStones)
      .def("query", &Tables::Query)
      .def("values", &Tables::Values)
      .def("move_values", &Tables::Moves)
      .def("table", &Tables::Table);

  core.def("board_at", BoardsAt);
  core.def("board_count", [](std::int64_t stones) { return BoardCount(CheckedStones(stones)); });
  core.def("build", Build);
  core.def("existing_folder",
           [](const std::string& folder) { return py::bytes(ExistingFolder(folder).string()); });
  core.def("index_of", IndexesOf);
  core.def("only_oware", [](const std::string& text) { return ParseSetup(text).only_oware; });
  core.def("pack", Pack);
  core.def("rules_name", [](const std::string& name) { return RulesName(ParseRules(name)); });
}

}  // namespace
}  // namespace awari::python

PYBIND11_MODULE(_core, core) { awari::python::DefineModule(core); }
