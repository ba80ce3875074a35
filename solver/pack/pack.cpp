#include "pack/pack.h"

#include <fmt/format.h>

#include <set>

#include "db/writer.h"
#include "pack/pack_plan.h"
#include "pack/packed_check.h"
#include "pack/table_packer.h"
#include "solver/build/folder_lock.h"

namespace awari {
namespace {

class PackJob {
 public:
  // The caller holds the folder's lock.
  PackJob(const PackOptions& options, const PackPlan& plan)
      : options_(options),
        plan_(plan),
        workers_(plan.resources.threads, options.stop),
        fingerprints_(RunnerOn(workers_)),
        arena_(plan.arena_bytes),
        context_{
            workers_,
            options.instruction_set.empty() ? BestKernels() : KernelsFor(options.instruction_set),
            alone_,
            arena_,
            nullptr,
            plan.resources.GetGrain()},
        packer_(options, context_, fingerprints_) {}

  void Run() {
    for (const PackStep& step : plan_.steps) {
      const double seconds_before = seconds_done_;
      const PackReport report = Take(step);
      seconds_done_ = seconds_before + step.Seconds();
      if (options_.on_table) options_.on_table(report);
    }
  }

 private:
  PackReport Take(const PackStep& step) {
    const Stopwatch watch;
    const TableReader plain(options_.folder, step.id);
    const TableFile file = FileIn(options_.folder, step.id, Form::kPacked);
    const auto advance = [&](PackStage stage, double share) {
      seconds_done_ += share * step.stage_seconds[static_cast<int>(stage)] /
                       static_cast<double>(plain.Header().planes.size());
      if (options_.on_progress)
        options_.on_progress({step.id, stage, seconds_done_ / plan_.Seconds()});
    };
    if (step.packed_already) advance(PackStage::kChecking, 0);
    const bool packed_already = step.packed_already && HoldsTheSame(file, plain);
    if (!packed_already) packer_.Pack(plain, advance);

    const TableReader packed(file);
    if (options_.remove) Remove(plain, packed);
    return {step.id,
            packed_already,
            options_.remove,
            plain.Header().file_bytes,
            packed.Header().file_bytes,
            watch.Seconds()};
  }

  // Any trouble but damage to that very file is thrown, so that one which is merely newer is never
  // replaced. An error begins with the name of its file.
  bool HoldsTheSame(const TableFile& file, const TableReader& plain) {
    try {
      fingerprints_.RequireSameValues(TableReader(file), plain);
      CheckAgainstPlain(options_.folder, file, workers_);
      return true;
    } catch (const Error& error) {
      if (error.Code() != ErrorCode::kDamagedTable ||
          !std::string_view(error.what()).starts_with(file.path.native()))
        throw;
      if (options_.on_damage) options_.on_damage(error);
      return false;
    }
  }

  void Remove(const TableReader& plain, const TableReader& packed) {
    for (const TableFile& file : ReliedOn(options_.folder, packed, fingerprints_)) {
      if (sound_.contains(file.path)) continue;
      CheckTable(TableReader(file), RunnerOn(workers_));
      sound_.insert(file.path);
    }
    // One that was there already may be a fresh copy, which is not on the disk yet.
    File(packed.Path(), File::Mode::kRead, *options_.file_system).Sync();
    File(options_.folder, File::Mode::kRead, *options_.file_system).SyncFolder();
    workers_.ThrowIfStopped();
    std::error_code error;
    std::filesystem::remove(plain.Path(), error);
    if (error) ThrowSystemError(plain.Path(), "remove", error.value());
  }

  const PackOptions& options_;
  const PackPlan& plan_;
  Workers workers_;
  Fingerprints fingerprints_;
  Communicator alone_;
  Arena arena_;
  Context context_;
  TablePacker packer_;
  std::set<std::filesystem::path> sound_;  // those that have been read whole
  double seconds_done_ = 0;                // as planned
};

}  // namespace

void PackTables(const PackOptions& options) {
  if (options.min_stones.value_or(0) < 0 || options.stones < 0 || options.stones > kMaxStones ||
      options.threads < 0) {
    throw Error(
        ErrorCode::kBadInput,
        fmt::format("cannot pack {} to {} stones on {} threads. Choose 0 to {} stones, and at "
                    "least one thread.",
                    options.min_stones.value_or(0), options.stones, options.threads, kMaxStones));
  }
  // With nothing to do no lock is needed, so a read-only folder of packed tables is no error.
  std::optional<FolderLock> lock;
  if (!TablesToPack(options).empty()) {
    lock.emplace(options.folder, options.rules, *options.file_system);
    RemovePartialTables(options.folder, options.rules);
  }
  const PackPlan plan = PlanPacking(options, lock ? TablesToPack(options) : std::vector<TableId>());
  if (const std::optional<Error> refusal = RefusalOf(options, plan)) throw Error(*refusal);
  if (options.on_plan) options.on_plan(plan);
  if (!plan.steps.empty()) PackJob(options, plan).Run();
}

}  // namespace awari
