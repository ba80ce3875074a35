// Where the matrices of the table in hand live: in memory, on scratch, or with other ranks. The
// solver is written against the few ways of reaching them in this folder, and so is the same code
// for all three:
//
//   Store::Hold    all of a matrix's local rows, in memory for a while
//   RowFetcher     a batch of rows, to read
//   ColumnShare    this rank's columns of a matrix, from every rank's rows
//   CellGather    single cells from anywhere, to read or to replace
//
// Each costs nothing when one process has everything in memory.
#pragma once

#include <deque>
#include <optional>

#include "solver/cluster/communicator.h"
#include "solver/runtime/workers.h"
#include "solver/storage/arena.h"
#include "solver/storage/matrix.h"

namespace awari {

// What a rank moves in one read, write or message, unless one strip needs more.
inline constexpr std::size_t kBatchBytes = 4 << 20;

class Store {
 public:
  // `scratch` may be null if every matrix will be in memory.
  Store(Arena& arena, ScratchFile* scratch, Communicator& communicator, const Workers& workers);
  ~Store();

  // Every rank adds the same matrices in the same order.
  Matrix& Add(Shape shape, bool in_memory, Cell fill);
  // In memory, with unspecified contents.
  Matrix& AddUnfilled(Shape shape);
  Cell* TakeMemory(std::size_t bytes) { return arena_.Take(bytes); }

  // Brings a matrix on scratch into memory until the scope ends: with its contents, or without if
  // they will all be replaced. Changes are lost unless saved.
  enum class Contents { kLoad, kDiscard };
  void Hold(Matrix& matrix, Contents contents);
  void Save(Matrix& matrix);

  // Undoes every Add, TakeMemory and Hold made during its life.
  class Scope {
   public:
    explicit Scope(Store& store);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Store& store_;
    std::size_t matrices_;
    std::size_t held_;
    std::size_t arena_used_;
  };

  Matrix& operator[](std::size_t id) { return matrices_[id]; }
  bool UsesScratch() const { return on_scratch_ > 0; }
  // Whether every row of every matrix is at hand.
  bool AllAtHand() const { return share_.ranks == 1 && !UsesScratch(); }

  const Share& GetShare() const { return share_; }
  Communicator& GetCommunicator() const { return communicator_; }
  const Workers& GetWorkers() const { return workers_; }

  // Room for exchanges. One user at a time, and what it holds lasts until the next.
  struct Mailroom {
    RankBuffers requests, requests_in, replies, replies_in, own_rows;
  };
  Mailroom& GetMailroom() { return mailroom_; }

 private:
  void ForLocalRows(const Matrix& matrix,
                    const std::function<void(std::size_t, std::size_t)>& task) const;

  Arena& arena_;
  ScratchFile* scratch_;
  Communicator& communicator_;
  const Workers& workers_;
  Share share_;
  std::deque<Matrix> matrices_;
  std::vector<Matrix*> held_;
  int on_scratch_ = 0;
  Mailroom mailroom_;
};

}  // namespace awari
