// What a surface is made of: its alpha casts, and its colour is for the preview.
#pragma once

#include <gloam/gloam_bake.h>

#include <array>
#include <functional>
#include <memory>
#include <vector>

#include "bake/vectors.h"

namespace gloam::bake {

using Rgba8 = std::array<uint8_t, 4>;

struct Bitmap {
    int width = 0, height = 0;
    std::vector<Rgba8> pixels;

    /// gloam_image has no read-only form.
    gloam_image image() const {
        return {const_cast<Rgba8*>(pixels.data()), width, height, ptrdiff_t{4} * width, GLOAM_FORMAT_RGBA8};
    }
};

enum class Wrap { repeat, clamp, mirror };
using Wraps = std::array<Wrap, 2>;

/// An image that is decoded only when asked: baking reads just those with cut-outs. Until then it is white.
class Texture {
public:
    /// The decoder may return an empty bitmap, which leaves it white.
    explicit Texture(std::function<Bitmap()> decoder) : decoder_(std::move(decoder)) {}

    void decode() {
        Bitmap decoded = decoder_ ? decoder_() : Bitmap();
        if (!decoded.pixels.empty()) {
            alphas_.resize(decoded.pixels.size());
            std::ranges::transform(decoded.pixels, alphas_.begin(), [](Rgba8 pixel) { return pixel[3]; });
            bitmap_ = std::move(decoded);
        }
        decoder_ = nullptr;
    }

    /// Of the nearest texel.
    Rgba8 color(Float2 uv, Wraps wraps) const { return bitmap_.pixels[index(uv, wraps)]; }
    uint8_t alpha(Float2 uv, Wraps wraps) const { return alphas_[index(uv, wraps)]; }

private:
    static int wrapped(float coordinate, int size, Wrap wrap) {
        if (!(coordinate >= 0 && coordinate < 1)) {
            if (wrap == Wrap::repeat) coordinate -= std::floor(coordinate);
            if (wrap == Wrap::mirror) coordinate = std::abs(coordinate - 2 * std::round(coordinate / 2));
            // Written so that a coordinate that is not a number lands on the first texel.
            coordinate = coordinate > 0 ? std::min(coordinate, 1.0F) : 0;
        }
        return std::min(int(coordinate * float(size)), size - 1);
    }

    size_t index(Float2 uv, Wraps wraps) const {
        return size_t(wrapped(uv.y, bitmap_.height, wraps[1])) * bitmap_.width + wrapped(uv.x, bitmap_.width, wraps[0]);
    }

    Bitmap bitmap_{1, 1, {{255, 255, 255, 255}}};
    std::vector<uint8_t> alphas_{
        255};  ///< Apart from the colours, since rays through foliage wait mostly for the cache.
    std::function<Bitmap()> decoder_;
};

struct Material {
    gloam_bake_alpha alpha_mode = GLOAM_BAKE_OPAQUE;
    float alpha = 1, alpha_cutoff = 0.5F;
    float transmission = 0;  ///< The share of light that passes through what alpha leaves, as through glass.
    Float3 color{1, 1, 1};
    std::shared_ptr<Texture> texture;  ///< Or null.
    Wraps wraps{};

    bool opaque() const { return alpha_mode == GLOAM_BAKE_OPAQUE && transmission == 0; }

    /// How much of the surface is there, by its alpha.
    float cover(Float2 uv) const {
        if (alpha_mode == GLOAM_BAKE_OPAQUE) return 1;
        const float share = texture ? alpha * (float(texture->alpha(uv, wraps)) / 255) : alpha;
        return alpha_mode == GLOAM_BAKE_BLEND ? share : float(share >= alpha_cutoff);
    }

    /// The share of light that it stops.
    float opacity(Float2 uv) const { return cover(uv) * (1 - transmission); }
};

}  // namespace gloam::bake
