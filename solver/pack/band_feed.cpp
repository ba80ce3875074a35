#include "pack/band_feed.h"

#include <algorithm>

#include "db/layout_2.h"

namespace awari {
namespace {

// Of a band's exits and values.
std::uint64_t BandBytes(Split split) {
  return PanelBytes(split.Rows()) +
         Padded(split.Rows() * std::min(kLanes, StoredCount(split.opponent)));
}

// The most that any split takes with that many of its bands in hand.
template <class Bands>
std::uint64_t BytesWith(int stones, const Bands& bands_of) {
  std::uint64_t most = 0;
  for (int mover = (stones + 1) / 2; mover <= stones; ++mover) {
    const Split split{Plane::kValue, mover, stones - mover};
    const StoredBoards stored(stones, mover);
    const std::uint64_t bands = std::min(stored.Bands(), bands_of(stored));
    most = std::max(most, bands * BandBytes(split) + CaptureFeed::LeastBytes(split));
  }
  return most;
}

// The share of the arena that is left to the captures, if the bands can spare it.
constexpr std::uint64_t kSharesOfArena = 8;

}  // namespace

// A part may begin and end within a band, and no band is shorter than the last.
std::uint64_t BandFeed::LeastBytes(int stones) {
  return BytesWith(stones, [](const StoredBoards& stored) {
    const std::uint64_t rows = stored.Rows() - stored.BandAt(stored.Bands() - 1).first_row;
    return kPartValues / (rows * kLanes) + 2;
  });
}

std::uint64_t BandFeed::MostBytes(int stones) {
  const std::uint64_t whole =
      BytesWith(stones, [](const StoredBoards& stored) { return stored.Bands(); });
  return whole + whole / (kSharesOfArena - 1);
}

BandFeed::BandFeed(TableState& table, const TableReader& plain, const CaptureSources& smaller)
    : table_(table),
      plain_(plain),
      captures_(table, smaller),
      parts_(plain.Header().id, kPartValues, Form::kPacked),
      threads_(table.GetWorkers().Threads()) {}

Range BandFeed::BandsOf(Range parts) const {
  return {stored_.PlaceOf(parts_.At(parts.first).first).band,
          stored_.PlaceOf(parts_.At(parts.end - 1).End() - 1).band + 1};
}

void BandFeed::ForBatches(Plane plane, const std::function<void(Range)>& work) {
  const int stones = table_.Shape().stones;
  Arena& arena = table_.GetContext().arena;
  for (int mover = (stones + 1) / 2; mover <= stones; ++mover) {
    const Split split = table_.Shape().SplitOf(plane, mover);
    stored_ = {stones, mover};
    movers_ = &table_.GetGeometry().Order(split.mover);
    opponents_ = &table_.GetGeometry().Order(split.opponent);
    const std::uint64_t for_captures =
        std::max(CaptureFeed::LeastBytes(split), arena.Free() / kSharesOfArena);
    const std::uint64_t most_bands = (arena.Free() - for_captures) / BandBytes(split);

    const std::uint64_t end = parts_.First(plane, mover + 1);
    for (Range batch{0, parts_.First(plane, mover)}; batch.end < end;) {
      batch = {batch.end, batch.end + 1};
      while (batch.end < end && BandsOf({batch.first, batch.end + 1}).Size() <= most_bands) {
        ++batch.end;
      }
      const Arena::Scope scope(arena);
      Load(split, BandsOf(batch));
      work(batch);
    }
  }
}

Board BandFeed::BoardOf(std::uint64_t entry) const {
  const auto [band, row, lane] = stored_.PlaceOf(entry);
  return {MoverOf(row), OpponentOf(band * kLanes + lane)};
}

Cell BandFeed::ExitOf(std::uint64_t entry) const {
  const auto [band, row, lane] = stored_.PlaceOf(entry);
  return ExitsOf(band, row)[lane];
}

void BandFeed::Load(Split split, Range bands) {
  bands_ = bands;
  first_entry_ = stored_.EntriesBefore(bands.first);
  values_ = reinterpret_cast<std::int8_t*>(
      table_.GetContext().arena.Take(Padded(stored_.EntriesBefore(bands.end) - first_entry_)));
  exits_ = table_.TakePanels(bands.Size(), split.Rows());
  captures_.FindExits(split, bands, exits_);

  const Range columns = RowsOf(bands).Within({0, StoredCount(split.opponent)});
  ranks_.clear();
  for (std::size_t column = columns.first; column < columns.end; ++column) {
    ranks_.push_back(HalfRank(OpponentOf(column)));
  }
  table_.GetWorkers().ForPieces(
      {stored_.BandAt(bands.first).first_row, split.Rows()},
      std::max<std::size_t>(1, kTransferBytes / HalfCount(split.opponent)),
      [&](Range rows, int thread) { ReadRows(split, rows, thread); });
}

void BandFeed::ReadRows(Split split, Range rows, int thread) {
  const std::size_t row_values = HalfCount(split.opponent);
  const std::span values(
      reinterpret_cast<std::int8_t*>(threads_[thread].rows.Fit(rows.Size() * row_values)),
      rows.Size() * row_values);
  SplitReader reader(plain_, split.plane, split.mover, threads_[thread].decoder);
  const std::size_t wanted = ranks_.back() + 1 - ranks_.front();
  if (row_values - wanted < kMostBlockValues / 4) {  // to skip so little would save nothing
    reader.Read(rows.first * row_values, values);
  } else {
    for (std::size_t row = 0; row < rows.Size(); ++row) {
      reader.Read((rows.first + row) * row_values + ranks_.front(),
                  values.subspan(row * row_values + ranks_.front(), wanted));
    }
  }

  for (std::size_t number = bands_.first; number < bands_.end; ++number) {
    const StoredBoards::Band band = stored_.BandAt(number);
    const std::uint32_t* const ranks = &ranks_[(number - bands_.first) * kLanes];
    const std::size_t columns = band.columns;
    for (std::size_t row = std::max(rows.first, band.first_row); row < rows.end; ++row) {
      const std::int8_t* const from = &values[(row - rows.first) * row_values];
      std::int8_t* const to = values_ + (band.EntryOf(row) - first_entry_);
#pragma GCC unroll 8
      for (std::size_t column = 0; column < columns; ++column) to[column] = from[ranks[column]];
    }
  }
}

}  // namespace awari
