// From the spans of each tile to those of its patches. A work group is a tile.

layout(local_size_x = 16, local_size_y = 16) in;  // Patches, and lights at once.
layout(std430, binding = GLOAM_TILE_SPANS_BINDING) restrict readonly buffer TileSpans { Span tile_spans[]; };

/// Returns the length of the list that it writes from `first`.
uint split(Lamp lamp, SpanList list, Squares square, uint first) {
    if (!within_range(lamp, square)) return kAbsent;
    uint count = 0u;
    Span last = Span(0u, 0u);
    for (uint i = 0u; i < list.count; ++i) {
        Span span = tile_spans[list.first_span + i];
        Verdict verdict = classify(list, span, square);
        if (!verdict.touched) continue;
        span = narrowed(span, verdict.open_start, verdict.open_end, verdict.distant);
        if (continues(last, span)) {
            span.start = last.start;
        } else {
            ++count;
        }
        if (hides_all(span)) return kAbsent;
        patch_spans[first + count - 1u] = span;
        last = span;
    }
    return count;
}

void main() {
    Tile tile = tiles[gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x];
    uint patch_index = gl_LocalInvocationID.x;
    vec2 center = vec2(gl_WorkGroupID.xy) * kTileSide + (vec2(patch_index % 4u, patch_index / 4u) + 0.5) * kPatchSide;
    for (uint i = gl_LocalInvocationID.y; i < tile.light_count; i += gl_WorkGroupSize.y) {
        TileLight light = tile_lights[tile.first_light + i];
        Lamp lamp = lamps[light.lamp];
        SpanList list = SpanList(lamp.first_caster, tile.first_span + light.first_span, light.span_count);
        patch_counts[patch_count_index(tile, i, patch_index)] = split(
            lamp, list, squares_at(lamp, center.x, center.y, kPatchSide), first_patch_span(tile, light, patch_index));
    }
}
