// What the kernels expect of their includer. Each shader defines LANES first.

#define KERNEL
#define IN(Type) Type
#define INOUT(Type) inout Type
// Loops of a fixed length unroll, which keeps the slots in registers.
#define EACH_SLOT(slot, used) for (int slot = 0; slot < kSlots; ++slot) if (slot < used)
#define SET_SLOT(slots, slot, value) for (int k = 0; k < kSlots; ++k) if (k == slot) slots[k] = value

#if LANES == 1
#define Real float
#define Mask bool
#define less(a, b) ((a) < (b))
#define any(mask) (mask)
Mask both(Mask a, Mask b) { return a && b; }
Mask either(Mask a, Mask b) { return a || b; }
Mask but_not(Mask a, Mask b) { return a && !b; }
#else
#define Real vec4
#define Mask bvec4
#define less(a, b) lessThan(Real(a), Real(b))
Mask both(Mask a, Mask b) { return Mask(uvec4(a) & uvec4(b)); }
Mask either(Mask a, Mask b) { return Mask(uvec4(a) | uvec4(b)); }
Mask but_not(Mask a, Mask b) { return both(a, not(b)); }
#endif

#define greater(a, b) less(b, a)
Real select(Mask mask, Real yes, Real no) { return mix(no, yes, mask); }
Real fnma(Real a, Real b, Real c) { return fma(-a, b, c); }
Real rough_rsqrt(Real value) { return inversesqrt(value); }
Real rough_reciprocal(Real value) { return 1.0 / value; }

layout(std430, binding = GLOAM_LAMPS_BINDING) restrict readonly buffer Lamps { Lamp lamps[]; };
layout(std430, binding = GLOAM_CASTERS_BINDING) restrict readonly buffer Casters { Caster casters[]; };
layout(std430, binding = GLOAM_TILES_BINDING) restrict readonly buffer Tiles { Tile tiles[]; };
layout(std430, binding = GLOAM_TILE_LIGHTS_BINDING) restrict readonly buffer TileLights { TileLight tile_lights[]; };
/// For each light of a tile and each patch, the length of its list; kAbsent where it is dark.
layout(std430, binding = GLOAM_PATCH_COUNTS_BINDING) restrict PATCH_ACCESS buffer PatchCounts { uint patch_counts[]; };
layout(std430, binding = GLOAM_PATCH_SPANS_BINDING) restrict PATCH_ACCESS buffer PatchSpans { Span patch_spans[]; };

struct SpanList {
    uint first_caster, first_span, count;
};

#define caster_of(list, word) casters[(list).first_caster + ((word) & kCasterIndex)]

uint patch_count_index(Tile tile, uint light, uint patch_index) {
    return (tile.first_light + light) * kPatchesInTile + patch_index;
}

/// Each patch has room for all the tile's spans, so no list can overflow.
uint first_patch_span(Tile tile, TileLight light, uint patch_index) {
    return (tile.first_span + light.first_span) * kPatchesInTile + patch_index * light.span_count;
}
