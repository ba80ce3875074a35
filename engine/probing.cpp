#include "engine/probing.h"

namespace awari {

Ranking ProbeSituation(const Tablebase& tables, const Situation& situation, RootOptions options) {
  const Rules rules = tables.GetRules();
  // Most lower bounds of oware are not worth collecting, and then the way to them is not sought.
  // With a history there is nothing to save, since that way is the proof of the bound.
  if (rules == Rules::kOware && options.find_best && situation.history.empty() &&
      tables.Has(situation.board.Stones())) {
    RootOptions bounds_only = options;
    bounds_only.find_best = false;
    Ranking ranking = ProbeRoot(tables, situation.board, {}, bounds_only);
    if (!ranking.bounds.Exact() && !situation.WorthKeeping(rules, ranking.bounds.lower)) {
      return ranking;
    }
  }
  const int drawing = -situation.lead.value_or(0);
  options.vital = {drawing, drawing + 1, situation.claim.value_or(drawing)};
  return ProbeRoot(tables, situation.board, situation.history, options);
}

}  // namespace awari
