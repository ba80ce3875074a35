#include "db/packed/reliance.h"

#include "db/checksum.h"
#include "db/records.h"

namespace awari {

Format1Marks MarksOf(const TableHeader& header) {
  std::vector<std::byte> histograms;
  std::vector<std::byte> digests;
  for (const PlaneSummary& summary : header.planes) {
    AppendRecord(histograms, summary.histogram);
    if (summary.digest) AppendRecord(digests, *summary.digest);
  }
  return {Checksum(histograms), digests.empty() ? 0 : Checksum(digests)};
}

bool WasPackedWith(const TableHeader& packed, const TableHeader& smaller) {
  const int stones = smaller.id.stones;
  if (!packed.sources.contains(stones)) return false;
  if (smaller.fingerprint) return smaller.fingerprint == packed.sources.at(stones);
  const Format1Marks wanted = packed.source_marks.at(stones);
  const Format1Marks found = MarksOf(smaller);
  return found.histograms == wanted.histograms &&
         (wanted.digests == 0 || found.digests == wanted.digests);
}

Error OtherValuesError(const std::filesystem::path& packed, const std::filesystem::path& smaller) {
  return {ErrorCode::kDamagedTable,
          packed.string() + ": packed with other values than those of " + smaller.string() +
              ", so one of the two is wrong. Copy both from one source, or delete that smaller "
              "table and all larger ones, and build them again."};
}

}  // namespace awari
