// The two parts of the map.
#pragma once

#include "bake/texels.h"
#include "bake/tracer.h"

namespace gloam::bake {

Plane<float> trace_sky(const Texels& texels, const Tracer& tracer, const gloam_bake_options& options, Jobs& jobs);
Plane<float> trace_sun(const Texels& texels, const Tracer& tracer, const gloam_bake_options& options, Jobs& jobs);

/// A smooth surface is made of facets, and a direction can be above the one but below the other. Such a ray would hit
/// its own facet and draw stripes, so it is slid up into the facet's plane.
inline Float3 above_facet(Float3 way, Float3 facet) { return way - facet * std::min(dot(way, facet) - 1e-3F, 0.0F); }

/// The unit vector towards the sun.
inline Float3 sun_direction(const gloam_bake_options& options) {
    const auto [x, y, z] = options.sun;
    const double size = std::hypot(x, y, z);
    return {float(x / size), float(y / size), float(z / size)};
}

}  // namespace gloam::bake
