// The records of the look and the glows, which are both C++ and GLSL. Each is a multiple of four floats.
#ifndef GLOAM_KERNELS_LOOK_RECORDS_H
#define GLOAM_KERNELS_LOOK_RECORDS_H

#ifdef __cplusplus
namespace gloam {

/// What the lists of glows and walls are made of.
struct Quad {
    float x, y, z, w;
};
#else
#define Quad vec4
#endif

// A glow in a patch starts with its colour and a count. A shape has that many edges, each from (x, y) to (z, w),
// after the area that the edges further left give to each row. An image has the count kImageGlow, and then how to
// find its column, how to find its row, and where its texels are.
const float kImageGlow = -1.0f;
const int kBackdropQuads = 4;
/// A glow's texels hold the square roots of its channels, from 0 to this.
const float kGlowTexelMost = 1023.0f;
/// Images start at multiples of this many texels, so that a float can say where.
const int kGlowTexelAlignment = 64;

// A wall is a segment from (x, y) to (z, w), or a circle round (x, y) of radius z with kRoundWall as w.
const float kRoundWall = 1e30f;
/// In texels. The light pass anti-aliases outlines, so a texel nearer a wall than this has light from both sides.
const float kTaintReach = 0.75f;
/// From a texel to its farthest neighbour.
const float kNeighborReach = 1.42f;

/// Where a canvas is: its texel (i, j) is centred on the pixel position that `position * step + offset` takes there.
struct Placement {
    float step, offset_x, offset_y, unused;
};

/// Half of a Gaussian, from its middle outwards.
struct Blur {
    float first_weight;
    float first_ratio;  ///< Of the second weight to the first.
    float radius;       ///< In texels; 0 for no blur.
    float unused;
};

/// What is done to each pixel. Lengths are pixels.
struct Finish {
    Placement light;  ///< All zero if the light is drawn on the picture's own pixels.
    Placement bloom;
    float ambient_red, ambient_green, ambient_blue;
    float bands;
    float gain, bloom_gain;
    float vignette, vignette_x, vignette_y, vignette_inner, vignette_inverse_width;
    float unused;
};

#ifdef __cplusplus
static_assert(sizeof(Finish) % sizeof(Quad) == 0);
}  // namespace gloam
#endif

#endif
