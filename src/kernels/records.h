// The records that culling hands to shading. Like every file in this folder it is both C++ and GLSL, so the
// layouts are declared once: they hold 4-byte scalars only, which both languages pack alike.
//
// Lengths are pixels. Seen from a pixel, the source runs from -1 to 1, and a caster hides an interval of that.
#ifndef GLOAM_KERNELS_RECORDS_H
#define GLOAM_KERNELS_RECORDS_H

#ifdef __cplusplus
namespace gloam {
using uint = unsigned int;
#endif

/// No penumbra or outline is drawn narrower than twice this, which is what anti-aliases them.
const float kHalfPixel = 0.5f;
/// Far off either side of the source.
const float kOffSource = 1e30f;

/// Sides of the squares of the shadow grid. Each has 4 x 4 children.
const int kRegionSide = 256;
const int kTileSide = 64;
const int kPatchSide = 16;
const int kBlockSide = 4;

struct Lamp {
    float center_x, center_y;  ///< In ranges.
    float inverse_range;
    float source_radius;
    float red, green, blue;
    float unused, unused_x, unused_y;  ///< The GPU reads records in fours.
    float source_x, source_y;          ///< Off centre when the source has been moved clear of a wall.
};

/// A corner, or one flank of a circle, with axes that point along the ray from the source and across it.
/// Lengthening a corner's axes leaves its penumbra as it is, and narrows its anti-aliasing.
struct End {
    float ray_x, ray_y;
    float across_at_origin, along_at_origin;
    /// The angles to the ray of the two lines that bound its penumbra.
    float inner_sine, inner_cosine, outer_sine, outer_cosine;
};

/// A circle, or an edge that blocks light going from its front to its back.
struct Caster {
    End start, end;
    float normal_x, normal_y, depth_at_origin;  ///< Depth is how far a point is behind the front.
    float solid_depth;                          ///< From here on it is a plain blocker.
    float cutoff_sq;                            ///< So is an edge of a bleeding solid this far from the source.
    float bleed;
    float source_distance;  ///< In front of an edge; from the centre of a circle.
    float radius;
    /// An edge's extent along its line. For a circle, `first + last * tangent length` is the greatest sharpness
    /// that leaves its shadow's edge a pixel wide.
    float first, last;
    float sharpness;   ///< A circle's source distance over the source's radius.
    float half_angle;  ///< A circle's radius over its source distance.
};

/// What shades a square: from the start of one caster to the end of the same or another.
/// Each word is a caster's index and flags.
struct Span {
    uint start, end;
};

const uint kCasterIndex = 0x1FFFFFFu;
// In both words:
const uint kOpen = 1u << 25;   ///< This end is past the source throughout the square.
const uint kRound = 1u << 26;  ///< It belongs to a circle.
const uint kLeads = 1u << 27;  ///< It is the edge's nearest point to the source.
// In the start:
const uint kClose = 1u << 28;   ///< The square may hold pixels beside the caster or in front of it.
const uint kFades = 1u << 29;   ///< Light enters a bleeding solid here.
const uint kExit = 1u << 30;    ///< Light would leave a bleeding solid here.
const uint kSmooth = 1u << 31;  ///< Light ends at it, so its outline is anti-aliased.
// In the end:
const uint kJoins = 1u << 28;  ///< The next caster carries on from this corner.
const uint kSpeck = 1u << 29;  ///< It belongs to a plain solid of a few pixels.

#ifdef __cplusplus
static_assert(sizeof(Lamp) == 48 && sizeof(Caster) == 112 && sizeof(Span) == 8);
}  // namespace gloam
#endif

#endif
