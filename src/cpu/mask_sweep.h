// Sweeps the lights' fans through the masks.
#pragma once

#include "cull/planner.h"

namespace gloam {

/// Fills in its cells.
void sweep_fan(const Planner::Frame& frame, FanPlan& plan, Arena& scratch);
/// Likewise for all the frame's, on every worker.
void sweep_fans(const Planner::Frame& frame);

}  // namespace gloam
