#include "solver/stages/exits.h"

#include <algorithm>
#include <cstring>
#include <optional>

#include "game/moves.h"
#include "solver/schedule/placement.h"
#include "solver/stages/strip_rounds.h"
#include "solver/store/column_share.h"

namespace awari {
namespace {

// The value of a board on which no move leaves the opponent anything to play.
std::optional<int> ValueAtTheEnd(Rules rules, const Board& board) {
  const MoveList moves = LegalMoves(rules, board);
  if (moves.empty()) return ValueWithoutMoves(board);
  // Starving moves are legal only if there are no others, and each of them takes everything.
  if (!Starves(rules, {moves[0].next.mover})) return std::nullopt;
  return moves[0].captured - ValueWithoutMoves(moves[0].next);
}

class ExitFinder {
 public:
  ExitFinder(const TableWork& work, Plane plane, const CaptureSources& smaller)
      : work_(work), plane_(plane), smaller_(smaller), threads_(work.GetWorkers().Threads()) {}

  void Run() {
    for (int split = 0; split <= work_.stones; ++split) MarkEnds(split);
    for (int kept = 0; kept <= work_.stones - kLeastCapture; ++kept) {
      const Store::Scope scope(work_.store);
      const Matrix& captures = LoadCaptureRows(kept);
      for (int crossed = 1; kept + crossed <= work_.stones; ++crossed) {
        TakeCaptures(captures, kept + crossed, {crossed, true});
      }
      work_.meter.Advance(work_.ShareOf(kept + 1));
    }
  }

 private:
  struct ThreadMemory {
    BlockDecoder decoder;
    Buffer cells;
  };

  template <class Update>
  void UpdateRow(int split, std::size_t row, int thread, const Update& update) {
    Matrix& exits = work_.Exits(plane_, split);
    exits.Update(exits.GetShare().Local(row), 1, threads_[thread].cells,
                 [&](Rows rows) { update(rows[0]); });
  }

  void MarkEnds(int split) {
    const Geometry& geometry = work_.geometry;
    const HalfOrder& opponents = geometry.Order(work_.stones - split);
    const Matrix& exits = work_.Exits(plane_, split);
    const auto mark_row = [&](std::size_t row, int thread) {
      const Half mover = geometry.Order(split).At(row);
      const auto mark = [&](Cell* cells, std::size_t column) {
        const auto value = ValueAtTheEnd(geometry.GetRules(), {mover, opponents.At(column)});
        if (value) cells[column] = CellOf(*value);
      };
      if (mover.Empty()) {
        return UpdateRow(split, row, thread, [&](Cell* cells) {
          for (std::size_t column = 0; column < opponents.Size(); ++column) mark(cells, column);
        });
      }
      // The game ends only where every move starves, so the move that starves least rules out most.
      const std::vector<std::uint32_t>* columns = nullptr;
      for (int pit = 0; pit < kRowPits; ++pit) {
        if (mover[pit] == 0) continue;
        const auto& starved =
            geometry.Plan(work_.stones - split, Sow(mover, pit).crossing).StarvedColumns();
        if (starved.empty()) return;
        if (columns == nullptr || starved.size() < columns->size()) columns = &starved;
      }
      UpdateRow(split, row, thread, [&](Cell* cells) {
        for (const std::uint32_t column : *columns) mark(cells, column);
      });
    };
    work_.GetWorkers().ForRanges(exits.LocalRows(), 1024,
                                 [&](std::size_t local, std::size_t end, int thread) {
                                   for (; local < end; ++local)
                                     mark_row(exits.GetShare().Global(local), thread);
                                 });
  }

  // For each half that a move can leave behind with `kept` stones, what every capture is worth:
  // the stones taken, less the value of the board that the opponent is left with.
  Matrix& LoadCaptureRows(int kept) {
    const int far_stones = work_.stones - kept;
    Matrix& captures = work_.store.AddUnfilled(CaptureShape(work_.stones, kept));
    ColumnShare columns(work_.store, captures);
    struct Task {
      int captured;
      std::size_t first, end;  // of the opponent's halves
    };
    std::vector<Task> tasks;
    constexpr std::size_t kTaskValues = 512 << 10;
    const std::size_t grain =
        kLanes * captures.GetShare().ranks * PiecesOf(kTaskValues, kLanes * HalfCount(kept));
    for (int captured = kLeastCapture; captured <= std::min(kMostCapture, far_stones); ++captured) {
      const std::size_t halves = HalfCount(far_stones - captured);
      for (std::size_t first = 0; first < halves; first += grain) {
        tasks.push_back({captured, first, std::min(halves, first + grain)});
      }
    }
    work_.GetWorkers().For(tasks.size(), [&](std::size_t index, int thread) {
      const auto [captured, first, end] = tasks[index];
      const CaptureSources::Reader read =
          smaller_.Open(work_.stones - captured, OpponentsPlane(plane_), far_stones - captured,
                        threads_[thread].decoder);
      const std::size_t offset = CaptureRowOffset(far_stones, captured);
      for (std::size_t row = first; row < end; row += kLanes) {
        if (!captures.GetShare().Owns(offset + row)) continue;
        LoadStrip(read, row, std::min(kLanes, end - row), kept, CellOf(captured),
                  columns.StripAt(offset + row), threads_[thread].cells);
      }
    });
    return columns.Return();
  }

  // Turns rows of a smaller table into columns of capture rows.
  void LoadStrip(const CaptureSources::Reader& read, std::size_t first_row, std::size_t rows,
                 int kept, Cell minuend, Rows to, Buffer& buffer) const {
    const HalfOrder& order = work_.geometry.Order(kept);
    const std::size_t length = order.Size();
    for (std::size_t first = 0; first < length; first += kLoadColumns) {
      const std::size_t width = std::min(kLoadColumns, length - first);
      const Rows values{buffer.Fit(kLanes * (width + 1)), width};
      const auto read_into = [&](std::size_t row, std::size_t count) {
        read((first_row + row) * length + first,
             {reinterpret_cast<std::int8_t*>(values[row]), count});
      };
      if (width == length) {
        read_into(0, rows * length);
      } else {
        for (std::size_t row = 0; row < rows; ++row) read_into(row, width);
      }
      for (std::size_t column = 0; column < width; column += kLanes) {
        const std::size_t count = std::min(kLanes, width - column);
        const auto place = [&](std::size_t lane) {
          return to[order.PlaceOfRank(first + column + lane)];
        };
        for (std::size_t lane = 0; lane < count; ++lane) __builtin_prefetch(place(lane), 1);
        alignas(kLanes) Cell lines[kLanes][kLanes];
        work_.kernels.subtract_transposed(minuend, values.From(0, column), {lines[0], kLanes});
        for (std::size_t lane = 0; lane < count; ++lane)
          std::memcpy(place(lane), lines[lane], kLanes);
      }
    }
  }

  // Raises the exits of a split by the captures of the moves that cross in this way.
  void TakeCaptures(const Matrix& captures, int split, Crossing crossing) {
    const std::vector<Crossing> possible = CrossingsOf(split);
    if (std::find(possible.begin(), possible.end(), crossing) == possible.end()) return;
    const std::vector<Capture>& plan =
        work_.geometry.Plan(work_.stones - split, crossing).Captures();
    if (plan.empty()) return;
    const Share& share = captures.GetShare();
    const std::size_t stride = work_.Exits(plane_, split).Stride();
    // Takes the moves whose capture rows this rank owns.
    const auto raise = [&](std::span<const RowMove> moves, const auto& for_row) {
      const auto owned = [&](const RowMove& move) { return share.Owns(move.to); };
      for (auto move = std::find_if(moves.begin(), moves.end(), owned); move != moves.end();) {
        const auto next = std::find_if(move + 1, moves.end(), owned);
        const Cell* worths = captures.Row(move->to);
        const Cell* next_worths = next == moves.end() ? worths : captures.Row(next->to);
        for_row(move->lane, [&](Cell* row) {
          for (std::size_t at = 0; at < stride; at += kLanes) __builtin_prefetch(row + at, 1);
          for (const auto [source, column] : plan) {
            __builtin_prefetch(next_worths + source);
            row[column] = std::max(row[column], worths[source]);
          }
        });
        move = next;
      }
    };
    const auto relay = [&](const Strip& strip, const LaneMap& lanes, Rows rows, int) {
      raise(strip.MovesWith(crossing),
            [&](int lane, const auto& take) { take(rows[lanes[lane]]); });
    };
    const auto run = [&](std::span<const StripTask> strips) {
      work_.GetWorkers().For(strips.size(), [&](std::size_t index, int thread) {
        const Strip& strip = *strips[index].strip;
        const auto for_row = [&](std::size_t lane, const auto& take) {
          UpdateRow(split, strip.first + lane, thread, take);
        };
        raise(strip.MovesWith(crossing), for_row);
        for (const Source& relayed : strips[index].relayed) {
          const Source only{relayed.row, 0};
          for_row(relayed.lane, [&](Cell* row) {
            work_.kernels.max_rows({&only, 1}, 0, Padded(HalfCount(work_.stones - split)),
                                   {row, stride});
          });
        }
      });
    };
    RunInRounds(work_.store,
                {.order = work_.geometry.Order(split),
                 .stride = stride,
                 .moves = [&](const Strip& strip) { return strip.MovesWith(crossing); },
                 .source = [&](const RowMove&) -> const Matrix& { return captures; },
                 .own_rows = nullptr,
                 .relay = relay,
                 .run = run});
  }

  const TableWork& work_;
  Plane plane_;
  const CaptureSources& smaller_;
  std::vector<ThreadMemory> threads_;
};

}  // namespace

void FindExits(const TableWork& work, Plane plane, const CaptureSources& smaller) {
  ExitFinder(work, plane, smaller).Run();
}

}  // namespace awari
