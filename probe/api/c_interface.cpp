#include <algorithm>
#include <cstdio>
#include <cstring>
#include <functional>
#include <new>
#include <string>
#include <vector>

#include "awari/awari.h"
#include "awari/database.h"
#include "probe/api/board_check.h"

struct awari_db : awari::Database {  // NOLINT(readability-identifier-naming): a C name
  using Database::Database;
};

namespace awari {
namespace {

awari_status StatusOf(ErrorCode code) {
  switch (code) {
    case ErrorCode::kBadInput:
      return AWARI_BAD_INPUT;
    case ErrorCode::kMissingTable:
      return AWARI_MISSING;
    case ErrorCode::kDamagedTable:
      return AWARI_DAMAGED;
    case ErrorCode::kNewerFormat:
      return AWARI_NEWER_FORMAT;
    case ErrorCode::kOutOfMemory:
      return AWARI_OUT_OF_MEMORY;
    default:
      return AWARI_SYSTEM;
  }
}

awari_status Report(awari_error* error, awari_status status, const char* message) {
  if (error != nullptr) std::snprintf(error->message, sizeof error->message, "%s", message);
  return status;
}

awari_status Report(awari_error* error, const Error& failure) {
  return Report(error, StatusOf(failure.Code()), failure.what());
}

// Runs a call's body, so that no exception reaches its caller.
template <class Body>
awari_status Guarded(awari_error* error, const Body& body) {
  try {
    return body();
  } catch (const Error& failure) {
    return Report(error, failure);
  } catch (const std::bad_alloc&) {
    return Report(error, AWARI_OUT_OF_MEMORY, "out of memory. Ask for a smaller budget or batch.");
  } catch (const std::exception& failure) {
    return Report(error, AWARI_SYSTEM, failure.what());
  }
}

template <class T>
T& NotNull(T* pointer, const char* name) {
  if (pointer == nullptr) throw Error(ErrorCode::kBadInput, std::string(name) + " is null.");
  return *pointer;
}

Board BoardOfPits(const std::uint8_t* pits) {
  // Two overlapping loads, each of a whole word. Table files tie us to little-endian machines.
  std::uint64_t first = 0;
  std::uint64_t last = 0;
  std::memcpy(&first, pits, sizeof first);
  std::memcpy(&last, pits + kBoardPits - sizeof last, sizeof last);
  return {Half(first << 16 >> 16), Half(last >> 16)};
}

std::vector<Board> BoardsOfPits(const std::uint8_t* pits, std::size_t count, const char* name) {
  std::vector<Board> boards;
  if (count > 0) NotNull(pits, name);
  if (count > boards.max_size()) throw Error(ErrorCode::kBadInput, "the count is impossible.");
  boards.reserve(count);
  for (std::size_t at = 0; at < count; ++at) boards.push_back(BoardOfPits(pits + at * kBoardPits));
  return boards;
}

awari_value KnownValue(Bounds bounds) {
  return {bounds.lower, bounds.upper, bounds.estimate, bounds.Exact(), true};
}

awari_value ValueOf(const Board& board, const std::optional<Bounds>& bounds) {
  if (bounds) return KnownValue(*bounds);
  const auto stones = static_cast<std::int8_t>(board.Stones());
  return {static_cast<std::int8_t>(-stones), stones, 0, false, false};
}

// `probe` takes the database and the board, and gives what Database::Find does.
template <class Probe>
awari_status ProbeOrReport(const awari_db* db, const std::uint8_t* pits, awari_value* value,
                           awari_error* error, const Probe& probe) {
  return Guarded(error, [&] {
    const Board board = BoardOfPits(&NotNull(pits, "pits"));
    const auto [bounds, missing] = probe(NotNull(db, "db"), board);
    NotNull(value, "value") = ValueOf(board, bounds);
    if (!missing) return AWARI_OK;
    // The message looks at the folder, which a search that wants none should not wait for.
    return error == nullptr ? AWARI_MISSING : Report(error, db->MissingTable(*missing));
  });
}

template <auto Probe>
awari_status ProbeInMemory(const Database* db, const std::uint8_t* pits, awari_value* value,
                           awari_status otherwise) {
  if (db == nullptr || pits == nullptr || value == nullptr) return AWARI_BAD_INPUT;
  const Board board = BoardOfPits(pits);
  const std::optional<Bounds> bounds = (db->*Probe)(board);
  if (!bounds) return IsPossible(board) ? otherwise : AWARI_BAD_INPUT;
  *value = KnownValue(*bounds);
  return AWARI_OK;
}

RootLimits LimitsOf(std::uint32_t milliseconds) {
  return milliseconds > 0 ? RootLimits{std::chrono::milliseconds(milliseconds)} : RootLimits{};
}

void FillRoot(awari_root& root, const RootAnswer& answer) {
  root = {.value = KnownValue(answer.bounds), .progress = answer.progress};
  for (const RootAnswer::Choice& choice : answer.moves) {
    awari_move& move = root.moves[root.move_count++];
    move = {choice.pit, choice.captured, KnownValue(choice.bounds)};
    std::ranges::copy(choice.next.ToPits(), move.next);
  }
}

}  // namespace
}  // namespace awari

using awari::BoardOfPits;
using awari::BoardsOfPits;
using awari::Guarded;
using awari::NotNull;

awari_options awari_default_options(void) {
  const awari::DatabaseOptions options;
  return {static_cast<int>(options.rules), options.preload, options.resident_bytes,
          options.cache_bytes};
}

awari_status awari_open(const char* folder, const awari_options* options, awari_db** db,
                        awari_error* error) {
  return Guarded(error, [&] {
    NotNull(db, "db") = nullptr;
    const awari_options chosen = options != nullptr ? *options : awari_default_options();
    // Whatever does not fit the enumeration must not wrap round into it.
    const auto rules = static_cast<awari::Rules>(std::min<unsigned>(chosen.rules, UINT8_MAX));
    *db = new awari_db(&NotNull(folder, "folder"), {.rules = rules,
                                                    .resident_bytes = chosen.resident_bytes,
                                                    .preload = chosen.preload,
                                                    .cache_bytes = chosen.cache_bytes});
    return AWARI_OK;
  });
}

void awari_close(awari_db* db) { delete db; }

awari_status awari_get_coverage(const awari_db* db, awari_coverage* coverage, awari_error* error) {
  return Guarded(error, [&] {
    NotNull(coverage, "coverage") = {NotNull(db, "db").CoveredStones(), db->ResidentStones()};
    return AWARI_OK;
  });
}

awari_status awari_get_counters(const awari_db* db, awari_counters* counters) {
  if (db == nullptr || counters == nullptr) return AWARI_BAD_INPUT;
  const auto [hits, misses, blocks] = db->Counters();
  *counters = {hits, misses, blocks};
  return AWARI_OK;
}

awari_status awari_probe(const awari_db* db, const uint8_t* pits, awari_value* value,
                         awari_error* error) {
  return awari::ProbeOrReport(
      db, pits, value, error,
      [](const awari_db& tables, const awari::Board& board) { return tables.Find(board); });
}

awari_status awari_probe_resident(const awari_db* db, const uint8_t* pits, awari_value* value) {
  return awari::ProbeInMemory<&awari::Database::ProbeResident>(db, pits, value, AWARI_NOT_RESIDENT);
}

awari_status awari_probe_cached(const awari_db* db, const uint8_t* pits, awari_value* value) {
  return awari::ProbeInMemory<&awari::Database::ProbeCached>(db, pits, value, AWARI_NOT_CACHED);
}

awari_status awari_probe_window(const awari_db* db, const uint8_t* pits, int alpha, int beta,
                                awari_value* value, awari_error* error) {
  return awari::ProbeOrReport(db, pits, value, error,
                              [&](const awari_db& tables, const awari::Board& board) {
                                return tables.Find(board, alpha, beta);
                              });
}

awari_status awari_probe_batch(const awari_db* db, const uint8_t* pits, size_t count,
                               awari_value* values, awari_error* error) {
  return Guarded(error, [&] {
    if (count > 0) NotNull(values, "values");
    const std::vector<awari::Board> boards = BoardsOfPits(pits, count, "pits");
    const auto answers = NotNull(db, "db").ProbeBatch(boards);
    std::transform(boards.begin(), boards.end(), answers.begin(), values, awari::ValueOf);
    return AWARI_OK;
  });
}

awari_status awari_probe_root(const awari_db* db, const uint8_t* pits, const uint8_t* history,
                              size_t history_count, uint32_t milliseconds, awari_root* root,
                              awari_error* error) {
  return Guarded(error, [&] {
    NotNull(root, "root");
    const awari::RootAnswer answer = NotNull(db, "db").ProbeRoot(
        BoardOfPits(&NotNull(pits, "pits")), BoardsOfPits(history, history_count, "history"),
        awari::LimitsOf(milliseconds));
    awari::FillRoot(*root, answer);
    return answer.missing ? awari::Report(error, db->MissingTable(*answer.missing)) : AWARI_OK;
  });
}

awari_status awari_probe_distance(const awari_db* db, const uint8_t* pits, const uint8_t* history,
                                  size_t history_count, uint32_t milliseconds,
                                  awari_distance* distance, awari_error* error) {
  return Guarded(error, [&] {
    NotNull(distance, "distance");
    const awari::DistanceAnswer answer = NotNull(db, "db").ProbeDistance(
        BoardOfPits(&NotNull(pits, "pits")), BoardsOfPits(history, history_count, "history"),
        awari::LimitsOf(milliseconds));
    *distance = {awari::KnownValue(answer.bounds), answer.distance.value_or(0)};
    return answer.missing ? awari::Report(error, db->MissingTable(*answer.missing)) : AWARI_OK;
  });
}
