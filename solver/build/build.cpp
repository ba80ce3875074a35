#include "solver/build/build.h"

#include <fmt/format.h>

#include <algorithm>
#include <future>
#include <memory>
#include <utility>

#include "db/folder.h"
#include "solver/build/capacity_check.h"
#include "solver/build/checkpoint.h"
#include "solver/build/missing_tables.h"
#include "solver/build/output.h"
#include "solver/build/workspace.h"
#include "solver/runtime/disks.h"
#include "solver/runtime/machine.h"
#include "solver/schedule/solver.h"

namespace awari {
namespace {

class Build {
 public:
  Build(const BuildOptions& options, Communicator& communicator)
      : options_(options),
        communicator_(communicator),
        resources_(ResourcesOf(options)),
        workers_(resources_.threads, options.stop, options.trace),
        fingerprints_(RunnerOn(workers_)),
        kernels_(options.instruction_set.empty() ? BestKernels()
                                                 : KernelsFor(options.instruction_set)) {}

  void Run() {
    // With nothing to do no lock is needed, so a read-only folder of finished tables is no error.
    if (!options_.repair && Agree([&] { return MissingTables(options_); }).empty()) {
      if (options_.on_plan) options_.on_plan({resources_});
      return;
    }
    workspace_.emplace(options_.folder, options_.scratch, options_.rules, communicator_,
                       *options_.file_system);
    const std::vector<TableId> tables = Agree([&] {
      return options_.repair ? TablesToRepair(options_, workers_) : MissingTables(options_);
    });
    conditions_ = options_.conditions ? *options_.conditions : ConditionsOf(options_);
    plan_ = PlanBuild(tables, resources_, conditions_);
    RemoveSpentCheckpoints();
    // The leader first, so that a refusal which holds for all is given once.
    for (const bool leader : {true, false}) {
      if (communicator_.Leads() == leader) {
        if (const std::optional<Error> refusal = Capacity(options_).Refusal(plan_))
          throw Error(*refusal);
      }
      communicator_.WaitForAll();
    }
    if (options_.on_plan) options_.on_plan(plan_);

    if (plan_.tables.empty()) return;
    Arena arena(ArenaBytesFrom(plan_.tables.front()));
    ScratchFile scratch(workspace_->ScratchPath(), resources_.threads);
    const Context context{workers_, kernels_, communicator_,
                          arena,    &scratch, resources_.GetGrain()};
    Solver solver(options_.rules, context);
    for (const TablePlan& table : plan_.tables) {
      // No capture takes a single stone, so a table can be solved while the one before is synced.
      // But the disk is planned for one checkpoint at a time.
      const bool follows = last_built_ == table.id.stones - 1;
      if (!follows ||
          communicator_.Any(std::filesystem::exists(workspace_->CheckpointPath(*last_built_))))
        AwaitSync();
      arena.ShrinkTo(ArenaBytesFrom(table));
      BuildDespiteDamage(solver, context, table);
      last_built_ = table.id.stones;
      boards_done_ += static_cast<double>(BoardCount(table.id.stones));
      seconds_done_ += table.seconds;
    }
    AwaitSync();
  }

 private:
  // A table that is written, and on its way to the disk and to its name.
  struct Syncing {
    TableReport report;
    std::future<std::uint64_t> file_bytes;
  };

  // That table of the plan, and those after it.
  std::span<const TablePlan> TablesFrom(const TablePlan& table) const {
    return std::span(plan_.tables).subspan(&table - plan_.tables.data());
  }

  std::uint64_t ArenaBytesFrom(const TablePlan& table) const {
    return std::ranges::max(TablesFrom(table), {}, &TablePlan::arena_bytes).arena_bytes;
  }

  // For a table that takes longer than planned: whether the rest of the plan fits beside one.
  bool HasRoomForCheckpoint(const TablePlan& table) const {
    if (table.checkpoint_bytes > 0) return true;
    BuildPlan rest{resources_, {TablesFrom(table).begin(), TablesFrom(table).end()}};
    TablePlan& first = rest.tables.front();
    first.checkpoint_bytes = Checkpoint::Bytes(table.id);
    if (conditions_.scratch_is_memory)
      first.memory_bytes += first.checkpoint_bytes / resources_.ranks;
    return !Capacity(options_).Refusal(rest);
  }

  // That a table has a file does not show it to be finished: the checkpoint may be that of a
  // repair.
  void RemoveSpentCheckpoints() const {
    for (const auto& [id, form, path] : ListTables(options_.folder, options_.rules)) {
      if (form != Form::kPlain) continue;
      if (std::ranges::find(plan_.tables, id, &TablePlan::id) != plan_.tables.end()) continue;
      std::error_code no_checkpoint;
      const auto saved =
          std::filesystem::last_write_time(workspace_->CheckpointPath(id.stones), no_checkpoint);
      if (no_checkpoint) continue;
      const bool verified = options_.repair && id.stones <= options_.stones;
      std::error_code unreadable;
      if (verified || saved < std::filesystem::last_write_time(path, unreadable)) {
        workspace_->RemoveCheckpoint(id.stones);
      }
    }
  }

  // Every rank calls it; afterwards the file is there for all to read.
  void AwaitSync() {
    FinishSync();
    communicator_.WaitForAll();
    if (last_built_) workspace_->RemoveCheckpoint(*last_built_);
  }

  void FinishSync() {
    if (!syncing_) return;
    Syncing done = *std::exchange(syncing_, std::nullopt);
    const Stopwatch wait;
    done.report.file_bytes = done.file_bytes.get();
    done.report.stage_seconds[static_cast<int>(Stage::kWriting)] += wait.Seconds();
    if (communicator_.Leads()) workspace_->RemoveCheckpoint(done.report.id.stones);
    if (options_.on_table) options_.on_table(done.report);
  }

  // Only the leader looks at the folder, and tells the others.
  template <class List>
  std::vector<TableId> Agree(const List& list) {
    std::uint64_t set = 0;
    if (communicator_.Leads()) {
      for (const TableId id : list()) set |= std::uint64_t{1} << id.stones;
    }
    set = communicator_.Sum(set);
    std::vector<TableId> tables;
    for (int stones = 0; stones <= kMaxStones; ++stones) {
      if ((set >> stones & 1) != 0) tables.push_back({options_.rules, stones});
    }
    return tables;
  }

  // A damaged row may have been needed by anything since the last checkpoint, so the table goes
  // back to that, once. One rank cannot take the others back with it: there the job ends, and a
  // rerun does.
  void BuildDespiteDamage(Solver& solver, const Context& context, const TablePlan& table) {
    try {
      BuildTable(solver, context, table);
    } catch (const DamagedScratch& error) {
      if (communicator_.Size() > 1) throw;
      if (options_.on_damage) options_.on_damage(error);
      BuildTable(solver, context, table);
    }
  }

  std::unique_ptr<TableWriter> OpenWriter(TableId id, const Sources& sources) {
    using Role = TableWriter::Role;
    const auto open = [&](Role role) {
      return std::make_unique<TableWriter>(options_.folder, id, sources, role,
                                           *options_.file_system);
    };
    std::unique_ptr<TableWriter> writer;
    if (communicator_.Leads())
      writer = open(communicator_.Size() == 1 ? Role::kOnly : Role::kLeader);
    communicator_.WaitForAll();
    return writer ? std::move(writer) : open(Role::kHelper);
  }

  void BuildTable(Solver& solver, const Context& context, const TablePlan& table) {
    const std::uint64_t moved_before = context.scratch->BytesMoved();
    const std::uint64_t sent_before = communicator_.BytesSent();
    const TableId id = table.id;
    const std::vector<Plane> planes = PlanesOf(id.rules);
    Meter meter(id, [&](Stage stage, double planes_done) {
      constexpr std::chrono::seconds kNoWait{0};
      if (syncing_ && communicator_.Leads() &&
          syncing_->file_bytes.wait_for(kNoWait) == std::future_status::ready)
        FinishSync();
      if (!options_.on_progress) return;
      const double share = std::min(0.99, planes_done / static_cast<double>(planes.size()));
      options_.on_progress({id, stage, meter.Report().sweeps,
                            boards_done_ + share * static_cast<double>(BoardCount(id.stones)),
                            (seconds_done_ + share * table.seconds) / plan_.Seconds()});
    });
    const TablesInFolder smaller(options_.folder, id);
    const Sources sources = smaller.Identify(fingerprints_);
    Checkpoint checkpoint(workspace_->CheckpointPath(id.stones), id, sources,
                          options_.checkpoint_seconds
                              ? CheckpointPolicy{*options_.checkpoint_seconds, 1}
                              : CheckpointPolicy());
    std::unique_ptr<TableWriter> writer = OpenWriter(id, sources);
    const bool may_save = HasRoomForCheckpoint(table);
    TableOutput output(*writer, context, IsLocalDisk(options_.folder));
    solver.Solve(
        id.stones,
        [&](const std::vector<Plane>& group) { return Place(id.stones, group, resources_); },
        smaller, meter,
        {.before_sweeps = [&](TableState& state) { checkpoint.Restore(state); },
         .between_pairs =
             [&](TableState& state) {
               if (may_save) checkpoint.SaveIfDue(state);
             },
         .deliver = [&](SolvedSplit& split) { output.Add(split); }});
    meter.Begin(Stage::kWriting);
    if (!communicator_.Leads()) std::exchange(writer, nullptr)->Sync();
    meter.Report().scratch_bytes = context.scratch->BytesMoved() - moved_before;
    meter.Report().sent_bytes = communicator_.BytesSent() - sent_before;

    AwaitSync();  // which also waits for the other ranks to sync their parts
    syncing_ = {meter.Report(), std::async(std::launch::async, [writer = std::move(writer)] {
                  return writer ? writer->Commit() : 0;
                })};
  }

  const BuildOptions& options_;
  Communicator& communicator_;
  Resources resources_;
  Workers workers_;
  Fingerprints fingerprints_;
  const Kernels& kernels_;
  Conditions conditions_;
  BuildPlan plan_;
  std::optional<int> last_built_;
  double boards_done_ = 0;
  double seconds_done_ = 0;  // as planned
  std::optional<Workspace> workspace_;
  std::optional<Syncing>
      syncing_;  // after the workspace, so that it ends while the lock is still held
};

}  // namespace

Resources ResourcesOf(const BuildOptions& options) {
  Communicator alone;
  Communicator& communicator = options.communicator != nullptr ? *options.communicator : alone;
  const int neighbours = communicator.RanksOnThisMachine();
  const int threads =
      options.threads > 0
          ? options.threads
          : std::max(1, ThreadsWithinAddressSpace() / communicator.RanksOnTheseProcessors());
  // One more thread syncs the tables.
  const std::uint64_t memory =
      std::min(options.memory > 0 ? options.memory : AvailableMemory() / 4 * 3 / neighbours,
               AddressSpaceLeftBeside(threads + 1));
  // Ranks must cut their work into the same rounds, which follow from these.
  return {static_cast<int>(communicator.Least(threads)), communicator.Least(memory),
          communicator.Size(), options.grain};
}

void BuildTables(const BuildOptions& options) {
  if (options.stones < 0 || options.stones > kMaxStones || options.threads < 0) {
    throw Error(ErrorCode::kBadInput,
                fmt::format("cannot build {} stones on {} threads. Choose 0 to {} stones, and at "
                            "least one thread.",
                            options.stones, options.threads, kMaxStones));
  }
  Communicator alone;
  Build(options, options.communicator != nullptr ? *options.communicator : alone).Run();
}

}  // namespace awari
