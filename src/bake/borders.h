// What happens at the borders of charts.
#pragma once

#include "bake/texels.h"
#include "bake/tracer.h"

namespace gloam::bake {

/// Where a smooth surface passes from one chart to another, nudges the texels on both sides
/// until bilinear filtering reads the same from either.
void stitch_seams(const Texels& texels, const Tracer& tracer, Plane<float>& sun, Plane<float>& sky);

/// Gives each unused texel the value of a near used one, so that mipmaps and compression draw in nothing foreign.
void fill_gutters(const Texels& texels, Plane<Rgba8>& map);

/// The four texels that filtering reads for a point of the map, and their weights.
struct Bilinear {
    Bilinear(Float2 point, int size) {
        const float x = point.x - 0.5F, y = point.y - 0.5F;
        const int left = Span::floored(x), top = Span::floored(y);
        const float across = x - float(left), down = y - float(top);
        for (int i = 0; i < 4; ++i) {
            texels[i] = uint32_t(std::clamp(top + i / 2, 0, size - 1) * size + std::clamp(left + i % 2, 0, size - 1));
            weights[i] = (i % 2 ? across : 1 - across) * (i / 2 ? down : 1 - down);
        }
    }

    template <class ValueOf>
    float blend(ValueOf&& value_of) const {
        float sum = 0;
        for (size_t i = 0; i < 4; ++i) sum += weights[i] * float(value_of(texels[i]));
        return sum;
    }

    std::array<uint32_t, 4> texels{};
    std::array<float, 4> weights{};
};

}  // namespace gloam::bake
