#include "cli/table_json.h"

#include <string>

#include "game/rule_names.h"
#include "indexer/index.h"

namespace awari {
namespace {

nlohmann::ordered_json HashJson(const std::optional<Digest>& hash) {
  return hash ? nlohmann::ordered_json(ToHex(*hash)) : nullptr;
}

nlohmann::ordered_json PlaneJson(const PlaneSummary& summary) {
  auto histogram = nlohmann::ordered_json::object();
  for (int value = -kMaxStones; value <= kMaxStones; ++value) {
    const std::uint64_t boards = summary.histogram[value + kMaxStones];
    if (boards != 0) histogram[std::to_string(value)] = boards;
  }
  return {{"digest", HashJson(summary.digest)}, {"histogram", histogram}};
}

}  // namespace

nlohmann::ordered_json TableJson(const std::filesystem::path& file, const TableHeader& header) {
  nlohmann::ordered_json json = {{"rules", RulesName(header.id.rules)},
                                 {"stones", header.id.stones},
                                 {"boards", BoardCount(header.id.stones)},
                                 {"bytes", header.file_bytes},
                                 {"file", file.string()},
                                 {"format", header.format},
                                 {"packed", header.GetForm() == Form::kPacked},
                                 {"fingerprint", HashJson(header.fingerprint)}};
  for (const PlaneSummary& summary : header.planes) {
    if (summary.plane == Plane::kValue) {
      json.update(PlaneJson(summary));
    } else {
      json[std::string(PlaneName(summary.plane))] = PlaneJson(summary);
    }
  }
  return json;
}

}  // namespace awari
