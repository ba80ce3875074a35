#include "db/table_check.h"

#include <string>

#include "db/digest.h"
#include "db/table_stream.h"

namespace awari {

void CheckTable(const TableReader& table, const std::function<void()>& now_and_then) {
  for (const PlaneSummary& summary : table.Header().planes) {
    Digester digester;
    Histogram histogram{};
    StreamPlane(table, summary.plane, [&](std::span<const std::int8_t> values) {
      if (now_and_then) now_and_then();
      digester.Add(values);
      AddToHistogram(values, histogram);
    });
    if (digester.Finish() != summary.digest || histogram != summary.histogram) {
      table.ThrowDamaged("its " + std::string(PlaneName(summary.plane)) +
                         " plane does not match the digest and the counts in its header");
    }
  }
}

}  // namespace awari
