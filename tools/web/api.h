// What the server answers under /api/, apart from HTTP itself. docs/web.md describes each call.
// Nothing is kept from one request to the next but the tables.
#pragma once

#include <array>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "cli/open_tablebase.h"
#include "engine/report/json.h"
#include "web/parameters.h"
#include "web/search_gate.h"
#include "web/shelf_json.h"

namespace awari {

struct ApiOptions {
  TableFolder folder;
  TableMemory memory;
  int searches = 2;  // at once
  // The rules for a request that names none, given those that its position or record implies.
  std::function<Rules(std::optional<Rules> implied)> choose_rules;
};

// Thread-safe. Calls throw Error or TooManySearches.
class Api {
 public:
  struct Call {
    std::string_view path;
    bool takes_body;
    Json (Api::*answer)(const Parameters&);
  };

  explicit Api(ApiOptions options);

  // Null if there is no such call.
  static const Call* Find(std::string_view path);

  // The answer to a query that the tables settle. Empty for any other request, which is left to its
  // call.
  std::optional<Json> AnswerAtOnce(std::string_view path, const Parameters& parameters);

  // Those of a request that neither names nor implies any.
  Rules UsualRules() const { return options_.choose_rules(std::nullopt); }

  // Has the searches in progress answer now, and refuses new ones.
  void Close() { gate_.Close(); }

 private:
  Json Query(const Parameters& parameters);
  Json Frames(const Parameters& parameters);
  Json ComputerMove(const Parameters& parameters);
  Json Practice(const Parameters& parameters);
  Json WriteRecord(const Parameters& parameters);
  Json ReadRecord(const Parameters& parameters);
  Json Review(const Parameters& parameters);
  Json ListShelf(const Parameters& parameters);

  Rules RulesOf(const Parameters& parameters, std::optional<Rules> implied = {}) const;
  Game GameOf(const Parameters& parameters) const;
  Replay ReplayOf(const Parameters& parameters, const std::vector<Record>& records) const;
  const Tablebase& TablesFor(Rules rules) const;

  ApiOptions options_;
  SearchGate gate_;
  std::array<std::shared_ptr<Tablebase>, kAllRules.size()> tables_;
};

}  // namespace awari
