// The program's answers and reviews, with the plain words that the page shows beside the numbers.
#pragma once

#include "engine/report/json.h"

namespace awari {

Json WordedJson(const Answer& answer);

// `south_lead` is South's store less North's before the move; if they are unknown, since the start.
Json WordedJson(const ReviewedMove& move, int south_lead);

}  // namespace awari
