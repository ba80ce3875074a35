// What packing will cost, worked out before any of it is spent.
#pragma once

#include <optional>
#include <vector>

#include "pack/pack.h"

namespace awari {

// Throws Error(kMissingTable) if the folder has no table of these rules in either form, or lacks
// that of `options.stones` although the user named it. Neither should pass for a finished job.
void RequireTablesToPack(const PackOptions& options, bool stones_were_named);

// The folder's plain tables in the range, smallest first. Throws Error if one of them is damaged,
// or lacks a plain table that packing it needs.
std::vector<TableId> TablesToPack(const PackOptions& options);

// `slowness` is as in Conditions.
PackPlan PlanPacking(const PackOptions& options, const std::vector<TableId>& tables,
                     double slowness = 1);

// The packing that follows a build for packing, and removes the plain tables.
PackOptions PackingAfter(const BuildOptions& build);
PackPlan PlanPackingAfter(const BuildOptions& build, const BuildPlan& plan, double slowness = 1);
// Throws its refusal, so that no hours go into a build whose packing cannot fit.
void RequireRoomToPackAfter(const BuildOptions& build, const BuildPlan& plan);

// Error(kOutOfMemory or kSystem), with the figures that would do, if the plan cannot fit.
std::optional<Error> RefusalOf(const PackOptions& options, const PackPlan& plan);

}  // namespace awari
