// From the spans of each tile to those of its patches. A work group is a tile.

layout(local_size_x = 16, local_size_y = 16) in;  // Patches, and lights at once.

/// Writes the patch's list after `heading`, and returns the heading.
uvec2 split(SpanList list, Squares square, uint heading) {
    uint distant = 0u, close = 0u;
    Span last = Span(0u, 0u);
    for (uint i = 0u; i < list.count; ++i) {
        Span span = span_at(list, i);
        Verdict verdict = classify(list, span, square);
        if (!verdict.touched) continue;
        span = narrowed(span, verdict.open_start, verdict.open_end, verdict.distant);
        if (continues(last, span)) {
            span.start = last.start;
            --distant;
        }
        if (hides_all(span)) return uvec2(kAbsent, 0u);
        uint place = has(span.start, kClose) ? list.count - close++ : ++distant;
        imageStore(patch_lists, int(heading + place), uvec4(span.start, span.end, 0u, 0u));
        last = span;
    }
    return uvec2(distant, close);
}

void main() {
    Tile tile = tile_at(gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x);
    uint patch_index = gl_LocalInvocationID.x;
    vec2 center = vec2(gl_WorkGroupID.xy) * kTileSide + (vec2(patch_index % 4u, patch_index / 4u) + 0.5) * kPatchSide;
    for (uint i = gl_LocalInvocationID.y; i < tile.light_count; i += gl_WorkGroupSize.y) {
        TileLight light = light_of(tile, i);
        Lamp lamp = lamp_at(light.lamp);
        Squares square = squares_at(lamp, center.x, center.y, floor_value(tile, patch_index), kPatchSide);
        SpanList list = SpanList(light.first_caster, tile.first_span + light.first_span, light.span_count);
        uint heading = patch_heading(tile, light, patch_index);
        uvec2 found = within_range(lamp, square) ? split(list, square, heading) : uvec2(kAbsent, 0u);
        imageStore(patch_lists, int(heading), uvec4(found, 0u, 0u));
    }
}
