#include "solver/cluster/communicator.h"

#include <algorithm>

namespace awari {
namespace {

Messages OneNumberEach(std::vector<std::uint64_t>& numbers) {
  Messages messages;
  for (std::uint64_t& number : numbers) {
    messages.emplace_back(reinterpret_cast<Cell*>(&number), sizeof number);
  }
  return messages;
}

}  // namespace

void Communicator::Exchange(const Messages& out, RankBuffers& in) {
  std::vector<std::uint64_t> out_bytes;
  for (const std::span<Cell> message : out) out_bytes.push_back(message.size());
  std::vector<std::uint64_t> in_bytes = out_bytes;
  Start(OneNumberEach(out_bytes), OneNumberEach(in_bytes))();
  in.Resize(in_bytes);
  const Wait wait = Start(out, in.All());
  std::ranges::copy(out[Rank()], in.Of(Rank()).begin());
  wait();
}

}  // namespace awari
