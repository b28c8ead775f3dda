// From the geometry that faces a source to the records that the kernels read.
#pragma once

#include "cull/facing.h"
#include "cull/span_list.h"

namespace gloam {

/// One caster and one span for each edge and circle. `source` is in pixels.
SpanList make_casters(const Facing& facing, Source source, SharedArena& caster_memory, Arena& span_memory);

}  // namespace gloam
