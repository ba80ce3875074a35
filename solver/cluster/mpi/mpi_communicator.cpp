#include "mpi/mpi_communicator.h"

#include <mpi.h>
#include <sched.h>

#include <algorithm>
#include <vector>

namespace awari {
namespace {

std::uint64_t Reduce(std::uint64_t mine, MPI_Op operation) {
  MPI_Allreduce(MPI_IN_PLACE, &mine, 1, MPI_UINT64_T, operation, MPI_COMM_WORLD);
  return mine;
}

}  // namespace

MpiCommunicator::MpiCommunicator(std::uint64_t most_message_bytes)
    : most_message_bytes_(most_message_bytes) {
  int provided = 0;
  MPI_Init_thread(nullptr, nullptr, MPI_THREAD_FUNNELED, &provided);
  MPI_Comm_rank(MPI_COMM_WORLD, &rank_);
  MPI_Comm_size(MPI_COMM_WORLD, &size_);
  CountNeighbours();
}

MpiCommunicator::~MpiCommunicator() { MPI_Finalize(); }

void MpiCommunicator::EndJob(int status) { MPI_Abort(MPI_COMM_WORLD, status); }

void MpiCommunicator::CountNeighbours() {
  MPI_Comm machine = MPI_COMM_NULL;
  MPI_Comm_split_type(MPI_COMM_WORLD, MPI_COMM_TYPE_SHARED, 0, MPI_INFO_NULL, &machine);
  MPI_Comm_size(machine, &on_this_machine_);
  cpu_set_t mine{};
  sched_getaffinity(0, sizeof mine, &mine);
  std::vector<cpu_set_t> masks(on_this_machine_);
  MPI_Allgather(&mine, sizeof mine, MPI_BYTE, masks.data(), sizeof mine, MPI_BYTE, machine);
  MPI_Comm_free(&machine);
  on_these_processors_ = static_cast<int>(std::count_if(
      masks.begin(), masks.end(), [&](const cpu_set_t& mask) { return CPU_EQUAL(&mask, &mine); }));
}

// What one rank sends another arrives in order, so neither exchanges nor pieces need tags.
Communicator::Wait MpiCommunicator::Start(const Messages& out, const Messages& in) {
  std::vector<MPI_Request> requests;
  const auto post = [&](std::span<Cell> message, int peer, auto start) {
    for (std::size_t at = 0; at < message.size(); at += most_message_bytes_) {
      const auto count = static_cast<int>(std::min(most_message_bytes_, message.size() - at));
      start(&message[at], count, MPI_BYTE, peer, 0, MPI_COMM_WORLD, &requests.emplace_back());
    }
  };
  for (int step = 1; step < size_; ++step) {
    const int from = (rank_ + size_ - step) % size_;
    const int to = (rank_ + step) % size_;
    post(in[from], from, MPI_Irecv);
    post(out[to], to, MPI_Isend);
    bytes_sent_ += out[to].size();
  }
  return [requests = std::move(requests)]() mutable {
    MPI_Waitall(static_cast<int>(requests.size()), requests.data(), MPI_STATUSES_IGNORE);
  };
}

std::uint64_t MpiCommunicator::Sum(std::uint64_t mine) { return Reduce(mine, MPI_SUM); }

std::uint64_t MpiCommunicator::Least(std::uint64_t mine) { return Reduce(mine, MPI_MIN); }

}  // namespace awari
