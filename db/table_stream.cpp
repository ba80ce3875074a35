#include "db/table_stream.h"

#include <algorithm>
#include <vector>

#include "db/process.h"

namespace awari {
namespace {

constexpr std::uint64_t kWindow = 16 * kMostBlockValues;

// Hands `sink` the plane in the order of BoardIndex, in pieces of a row or less.
template <class Sink>
void MergeSplits(const TableReader& table, Plane plane, const Sink& sink) {
  struct Cursor {
    std::vector<std::int8_t> window;
    std::span<const std::int8_t> unread;
    std::uint64_t next = 0;  // the first board of the split after the window
  };
  const int stones = table.Header().id.stones;
  std::vector<Cursor> cursors(stones + 1);
  BlockDecoder decoder;
  Half mover;
  do {
    const int split = mover.Stones();
    Cursor& cursor = cursors[split];
    for (std::uint64_t wanted = HalfCount(stones - split); wanted > 0;) {
      if (cursor.unread.empty()) {
        cursor.window.resize(std::min(kWindow, SplitSize(stones, split) - cursor.next));
        SplitReader(table, plane, split, decoder).Read(cursor.next, cursor.window);
        cursor.unread = cursor.window;
        cursor.next += cursor.window.size();
      }
      const std::size_t piece = std::min<std::uint64_t>(wanted, cursor.unread.size());
      sink(cursor.unread.first(piece));
      cursor.unread = cursor.unread.subspan(piece);
      wanted -= piece;
    }
  } while (NextMoverHalf(mover, stones));
}

}  // namespace

void StreamPlane(const TableReader& table, Plane plane, const ValueSink& sink) {
  std::vector<std::int8_t> merged;  // a row may be a single board, too little to hand over alone
  MergeSplits(table, plane, [&](std::span<const std::int8_t> piece) {
    merged.insert(merged.end(), piece.begin(), piece.end());
    if (merged.size() < kWindow) return;
    sink(merged);
    merged.clear();
  });
  if (!merged.empty()) sink(merged);
}

MemoryTable LoadTable(const TableReader& table) {
  MemoryTable loaded{table.Header().id};
  for (const Plane plane : PlanesOf(loaded.id.rules)) {
    std::vector<std::int8_t>& values = loaded[plane];
    values.reserve(BoardCount(loaded.id.stones));
    AskForHugePages(values.data(), values.capacity());  // or page faults take a third of the time
    MergeSplits(table, plane, [&](std::span<const std::int8_t> piece) {
      values.insert(values.end(), piece.begin(), piece.end());
    });
  }
  return loaded;
}

}  // namespace awari
