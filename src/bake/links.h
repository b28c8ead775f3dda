// Finds where other geometry cuts across a chart, as a wall does across the ground that it stands on.
#pragma once

#include "bake/texels.h"
#include "bake/tracer.h"

namespace gloam::bake {

/// Fills in `texels.rooms`. A texel that is buried in other geometry, but that bilinear filtering reads for a visible
/// point, takes the sample of the visible neighbour on the nearer side: so no black leaks out, and no light leaks in.
void link_texels(Texels& texels, const Tracer& tracer, const Jobs& jobs);

/// Sets a lane to a ray that skims the surface from one site to another.
void aim_between(const Site& from, const Site& to, Packet& packet, size_t lane);

}  // namespace gloam::bake
