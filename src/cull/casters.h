// From the geometry that faces a source to the records that the kernels read.
#pragma once

#include "cull/caster_records.h"
#include "cull/light_plan.h"

namespace gloam {

/// Gives the plan a caster for each edge and circle, roughly in order round the source, which is in pixels.
/// Returns a span for each, in `scratch`.
SpanList make_casters(const Facing& facing, Source source, LightPlan& plan, SharedArena& memory, Arena& scratch);

}  // namespace gloam
