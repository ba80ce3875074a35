#include "solver/cluster/block_exchange.h"

namespace awari {

void BlockExchange::Begin(Range from_strips, Range to_strips) {
  from_ = from_strips;
  to_ = to_strips;
  std::vector<std::uint64_t> out_bytes(me_.ranks);
  std::vector<std::uint64_t> in_bytes(me_.ranks);
  for (std::size_t rank = 0; rank < me_.ranks; ++rank) {
    if (rank == me_.rank) continue;
    out_bytes[rank] = me_.Local(from_).Size() * me_.Of(rank).Local(to_).Size() * kBlockBytes;
    in_bytes[rank] = me_.Of(rank).Local(from_).Size() * me_.Local(to_).Size() * kBlockBytes;
  }
  out_.Resize(out_bytes);
  in_.Resize(in_bytes);
}

Cell* BlockExchange::Outgoing(std::size_t from, std::size_t to) const {
  const Range theirs = me_.Of(me_.Owner(to)).Local(to_);
  const std::size_t index =
      (me_.Local(from) - me_.Local(from_).first) * theirs.Size() + me_.Local(to) - theirs.first;
  return &out_.Of(me_.Owner(to))[index * kBlockBytes];
}

void BlockExchange::Deliver(
    const Workers& workers,
    const std::function<void(std::size_t, std::size_t, const Cell*)>& take) {
  if (me_.ranks == 1) return;
  communicator_.Start(out_.All(), in_.All())();
  constexpr std::size_t kTaskBlocks = 32;
  const Range mine = me_.Local(to_);
  workers.ForPieces({0, from_.Size() * mine.Size()}, kTaskBlocks, [&](Range blocks, int) {
    for (std::size_t at = blocks.first; at < blocks.end; ++at) {
      const std::size_t from = from_.first + at / mine.Size();
      const Partition sender = me_.Of(me_.Owner(from));
      if (sender.rank == me_.rank) continue;
      const std::size_t index =
          (sender.Local(from) - sender.Local(from_).first) * mine.Size() + at % mine.Size();
      take(from, me_.Global(mine.first + at % mine.Size()),
           &in_.Of(sender.rank)[index * kBlockBytes]);
    }
  });
}

}  // namespace awari
