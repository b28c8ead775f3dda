// The coarse levels of the shadow grid, which both back ends share: regions, and the tiles in them.
#pragma once

#include "cull/light_plan.h"
#include "simd/targets.h"
#include "support/arena.h"
#include "support/function_ref.h"

namespace gloam {

/// Fills in the light's regions from the list of all its casters.
void bin_into_regions(Target target, LightPlan& light, const SpanList& all, const Viewport& viewport,
                      SharedArena& memory, Arena& scratch);

using TileVisitor = FunctionRef<Square, std::span<LitBy>>;

/// Calls `visit` for each of the region's tiles that has a bit in `wanted`, with the lights that reach it, in order.
/// Those whose cell is to be recalled have no spans.
void visit_tiles(Target target, Square region, uint32_t wanted, std::span<const LightPlan* const> lights,
                 const Viewport& viewport, Arena& scratch, TileVisitor visit);

}  // namespace gloam
