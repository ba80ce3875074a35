#include "db/table_check.h"

#include <algorithm>
#include <mutex>
#include <string>

#include "awari/error.h"
#include "db/layout_2.h"
#include "db/packed/reliance.h"
#include "db/sha256.h"
#include "db/table_stream.h"

namespace awari {
namespace {

// Gets stretches of values, on any threads.
using PlaneSink = std::function<void(Plane, std::span<const std::int8_t>)>;

void ReadPart(const TableReader& table, const Stretch& part, const ValueSink& sink) {
  constexpr std::uint64_t kWindow = 64 << 10;
  BlockDecoder decoder;
  SplitReader reader(table, part.plane, part.split, decoder);
  std::vector<std::int8_t> entries;
  for (std::uint64_t first = part.first; first < part.End(); first += entries.size()) {
    entries.resize(std::min(kWindow, part.End() - first));
    reader.Read(first, entries);
    sink(entries);
  }
}

void RunTasks(const Runner& runner, std::size_t count,
              const std::function<void(std::size_t)>& task) {
  const auto attentively = [&](std::size_t index) {
    if (runner.now_and_then) runner.now_and_then();
    task(index);
  };
  if (runner.for_each) return runner.for_each(count, attentively);
  for (std::size_t index = 0; index < count; ++index) attentively(index);
}

Digest ComputeFingerprint(const TableReader& table, const Runner& runner, const PlaneSink& also) {
  constexpr std::uint64_t kPartsAtOnce = 4096;
  const SplitGrid parts(table.Header().id, kPartValues);
  Digester digester;
  std::vector<Digest> hashes;
  for (std::uint64_t first = 0; first < parts.Count(); first += hashes.size()) {
    hashes.resize(std::min(kPartsAtOnce, parts.Count() - first));
    RunTasks(runner, hashes.size(), [&](std::size_t index) {
      const Stretch part = parts.At(first + index);
      Digester of_part;
      ReadPart(table, part, [&](std::span<const std::int8_t> values) {
        of_part.Add(values);
        if (also) also(part.plane, values);
      });
      hashes[index] = of_part.Finish();
    });
    for (const Digest& hash : hashes) digester.Add(hash);
  }
  return digester.Finish();
}

Digest ComputeDigest(const TableReader& table, Plane plane, const Runner& runner,
                     const PlaneSink& also) {
  Digester digester;
  StreamPlane(table, plane, [&](std::span<const std::int8_t> values) {
    if (runner.now_and_then) runner.now_and_then();
    digester.Add(values);
    if (also) also(plane, values);
  });
  return digester.Finish();
}

}  // namespace

Digest DigestOf(const TableReader& table, Plane plane) {
  const std::optional<Digest>& carried = table.Header().planes[static_cast<int>(plane)].digest;
  return carried ? *carried : ComputeDigest(table, plane, {}, {});
}

Digest FingerprintOf(const TableReader& table, const Runner& runner) {
  const std::optional<Digest>& carried = table.Header().fingerprint;
  return carried ? *carried : ComputeFingerprint(table, runner, {});
}

void CheckTable(const TableReader& table, const Runner& runner) {
  const TableHeader& header = table.Header();
  if (header.GetForm() == Form::kPacked) {
    const LayoutOfFormat2 layout(header);
    return RunTasks(runner, layout.Parts().Count(), [&](std::size_t number) {
      ReadPart(table, layout.Parts().At(number), [](std::span<const std::int8_t>) {});
    });
  }
  std::mutex counting;
  std::vector<Histogram> histograms(header.planes.size());
  const auto count = [&](Plane plane, std::span<const std::int8_t> values) {
    Histogram more{};
    AddToHistogram(values, more);
    const std::lock_guard lock(counting);
    AddToHistogram(more, histograms[static_cast<int>(plane)]);
  };
  if (header.fingerprint && ComputeFingerprint(table, runner, count) != *header.fingerprint) {
    table.ThrowDamaged("its values do not match the fingerprint in its header");
  }
  for (const PlaneSummary& summary : header.planes) {
    const std::string mismatch =
        "its " + std::string(PlaneName(summary.plane)) + " plane does not match the ";
    if (summary.digest && ComputeDigest(table, summary.plane, runner, count) != *summary.digest) {
      table.ThrowDamaged(mismatch + "digest in its header");
    }
    if (histograms[static_cast<int>(summary.plane)] != summary.histogram) {
      table.ThrowDamaged(mismatch + "counts in its header");
    }
  }
}

Digest Fingerprints::Of(const TableReader& table) {
  const std::uint64_t key = table.Header().checksum;
  if (!known_.contains(key)) known_.emplace(key, FingerprintOf(table, runner_));
  return known_.at(key);
}

void Fingerprints::RequireSameValues(const TableReader& packed, const TableReader& plain) {
  if (Of(packed) == Of(plain)) return;
  throw Error(
      ErrorCode::kDamagedTable,
      packed.Path().string() + ": holds other values than " + plain.Path().string() +
          ", so one of the two is wrong. `awari verify --prove` tells whether the plain one "
          "is right, and `awari pack` packs that again.");
}

void Fingerprints::RequireBuiltFrom(const TableReader& table, const TableReader& smaller) {
  if (table.Header().GetForm() == Form::kPacked && !WasPackedWith(table.Header(), smaller.Header()))
    throw OtherValuesError(table.Path(), smaller.Path());
  const auto source = table.Header().sources.find(smaller.Header().id.stones);
  if (source == table.Header().sources.end() || source->second == Of(smaller)) return;
  // Both pass their checksums, so a repair would find nothing to do.
  throw Error(ErrorCode::kDamagedTable,
              table.Path().string() + ": built from other values than those of " +
                  smaller.Path().string() +
                  ", so one of the two is wrong. Delete that smaller table and all larger ones, "
                  "and build them again.");
}

}  // namespace awari
