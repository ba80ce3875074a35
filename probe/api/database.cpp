#include "awari/database.h"

#include <algorithm>
#include <string>

#include "db/folder.h"
#include "game/moves.h"
#include "probe/api/board_check.h"
#include "probe/lookup/tablebase.h"
#include "probe/root/root.h"

namespace awari {
namespace {

void RequireKnown(Rules rules) {
  if (std::ranges::count(kAllRules, rules) == 0) {
    throw Error(ErrorCode::kBadInput, "unknown rules. Choose awari, zodi or oware.");
  }
}

void RequirePossible(const Board& board) {
  if (!IsPossible(board)) ThrowImpossible("the board");
}

void RequireAllPossible(std::span<const Board> boards, const char* name) {
  const auto impossible = std::ranges::find_if_not(boards, IsPossible);
  if (impossible == boards.end()) return;
  ThrowImpossible("board " + std::to_string(impossible - boards.begin()) + " of the " + name);
}

// The likely mistake, boards that all have one player's view, would otherwise pass unnoticed.
void RequireGameInProgress(Rules rules, const Board& board, History history) {
  for (std::size_t at = 0; at < history.size(); ++at) {
    const Board& next = at + 1 < history.size() ? history[at + 1] : board;
    const MoveList moves = LegalMoves(rules, history[at]);
    if (std::ranges::find(moves, next, &Move::next) == moves.end()) {
      throw Error(ErrorCode::kBadInput,
                  "no legal move leads from board " + std::to_string(at) +
                      " of the history to the next. Give each board as its own mover saw it.");
    }
    if (history[at] == board && (history.size() - at) % 2 == 0) {
      throw Error(ErrorCode::kBadInput, "the position repeats board " + std::to_string(at) +
                                            " of the history, so the game is over.");
    }
  }
}

std::unique_ptr<const Tablebase> OpenFolder(const std::filesystem::path& folder,
                                            const DatabaseOptions& options) {
  RequireKnown(options.rules);
  auto tables = std::make_unique<const Tablebase>(TablebaseOptions{
      .folder = ExistingFolder(folder),
      .rules = options.rules,
      .cache_bytes = options.cache_bytes,
      .resident_bytes = options.resident_bytes,
  });
  if (options.preload) tables->Preload();
  return tables;
}

Ranking RankWithin(const Tablebase& tables, const Board& board, History history,
                   const RootLimits& limits, RootOptions options) {
  RequirePossible(board);
  RequireAllPossible(history, "history");
  RequireGameInProgress(tables.GetRules(), board, history);
  tables.RefreshResident();
  options.budget.deadline.stop = limits.stop;
  if (limits.time && *limits.time < std::chrono::years(1)) {  // a longer one might overflow
    options.budget.deadline.at = Deadline::Clock::now() + *limits.time;
  }
  return ProbeRoot(tables, board, history, options);
}

}  // namespace

std::vector<Successor> Successors(Rules rules, const Board& board) {
  RequireKnown(rules);
  RequirePossible(board);
  const MoveList moves = LegalMoves(rules, board);
  std::vector<Successor> successors;
  successors.reserve(moves.size());
  for (const Move& move : moves) successors.push_back({move.pit, move.captured, move.next});
  return successors;
}

Database::Database(const std::filesystem::path& folder, const DatabaseOptions& options)
    : tables_(OpenFolder(folder, options)) {}

Database::~Database() = default;

int Database::CoveredStones() const {
  tables_->RefreshResident();
  return tables_->CoveredStones();
}

int Database::ResidentStones() const noexcept {
  return StonesCoveredBy([&](int stones) {
    return ProbeResident({Half::InPit(0, stones), Half()}).has_value();
  });
}

std::optional<Bounds> Database::Probe(const Board& board) const {
  RequirePossible(board);
  return tables_->Probe(board);
}

std::optional<Bounds> Database::ProbeResident(const Board& board) const noexcept {
  return IsPossible(board) ? tables_->ProbeResident(board) : std::nullopt;
}

std::optional<Bounds> Database::ProbeCached(const Board& board) const noexcept {
  return IsPossible(board) ? tables_->ProbeCached(board) : std::nullopt;
}

std::optional<Bounds> Database::ProbeWindow(const Board& board, int alpha, int beta) const {
  return Find(board, alpha, beta).bounds;
}

Finding Database::Find(const Board& board) const {
  RequirePossible(board);
  return tables_->Find(board);
}

Finding Database::Find(const Board& board, int alpha, int beta) const {
  RequirePossible(board);
  if (alpha >= beta) {
    throw Error(ErrorCode::kBadInput,
                "the window " + std::to_string(alpha) + ", " + std::to_string(beta) +
                    " is empty. Give alpha below beta: 2, 3 asks for at least 3.");
  }
  return tables_->Find(board, alpha, beta);
}

std::vector<std::optional<Bounds>> Database::ProbeBatch(std::span<const Board> boards) const {
  RequireAllPossible(boards, "batch");
  std::vector<std::optional<Bounds>> answers(boards.size());
  tables_->Refresh();
  tables_->ProbeBatch(boards, answers);
  return answers;
}

RootAnswer Database::ProbeRoot(const Board& board, std::span<const Board> history,
                               const RootLimits& limits) const {
  const Ranking ranking = RankWithin(*tables_, board, history, limits, {});
  RootAnswer answer{ranking.bounds, {}, ranking.progress, ranking.missing};
  for (const auto& [move, bounds] : ranking.moves) {
    answer.moves.push_back({{move.pit, move.captured, move.next}, bounds});
  }
  return answer;
}

DistanceAnswer Database::ProbeDistance(const Board& board, std::span<const Board> history,
                                       const RootLimits& limits) const {
  const Ranking ranking =
      RankWithin(*tables_, board, history, limits,
                 {.find_best = false, .prove_every_move = false, .measure_distance = true});
  return {ranking.bounds, ranking.distance ? std::optional(ranking.distance->plies) : std::nullopt,
          ranking.missing};
}

CacheCounters Database::Counters() const noexcept { return tables_->Counters(); }

Error Database::MissingTable(int stones) const {
  return MissingTableError(tables_->Folder(), {tables_->GetRules(), stones});
}

}  // namespace awari
