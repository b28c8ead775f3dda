// From the geometry that faces a source to the records that the kernels read.
#pragma once

#include "cull/facing.h"
#include "cull/light_plan.h"

namespace gloam {

/// Each side of a line source is drawn with everything moved back by this many pixels, so that no pixel is in line
/// with it: from there it has no breadth, and walls that cross its line would hide nothing.
inline constexpr double kLineSetBack = 0.01;

/// Gives the plan a caster for each edge and circle, roughly in order round the source, which is in pixels.
/// Returns a span for each, in `scratch`.
SpanList make_casters(const Facing& facing, Source source, LightPlan& plan, SharedArena& memory, Arena& scratch);

}  // namespace gloam
