// The share of a source that a pixel sees: the union of what its spans hide, measured exactly.

/// Most intervals cover one side of the source, and only narrow the window between `low` and `high`. Of the
/// rest, the starts and the ends are sorted separately: the gaps then run from each end to the next start.
/// If the includer's `kSlots` run out, all is still known up to `spill`, and another pass goes on from there.
struct Gaps {
    int used;
    Real low, high, spill;
    Real passed;  ///< What outlines in the pixel leave. They add up, since two may cover it from opposite sides.
    Real starts[kSlots], ends[kSlots];
};

/// Where slots are registers, they are all in use from the start, so that loops over them unroll.
KERNEL int slots_used(IN(Gaps) gaps) { return kSlotsAreRegisters ? kSlots : gaps.used; }

KERNEL void begin_pass(INOUT(Gaps) gaps, Real low, Real high) {
    gaps.used = 0;
    for (int slot = 0; slot < slots_used(gaps); ++slot) gaps.starts[slot] = gaps.ends[slot] = Real(kOffSource);
    gaps.low = low;
    gaps.high = high;
    gaps.spill = Real(kOffSource);
    gaps.passed = Real(1.0f);
}

KERNEL void hide(INOUT(Gaps) gaps, Interval hidden) {
    Mask above_low = greater(hidden.low, gaps.low);
    Mask below_high = less(hidden.high, gaps.high);
    gaps.low = select(above_low, gaps.low, max(gaps.low, hidden.high));
    gaps.high = select(below_high, gaps.high, min(gaps.high, hidden.low));
    Mask inside = both(both(above_low, below_high), less(hidden.low, hidden.high));
    if (!any(inside)) return;

    Real start = select(inside, hidden.low, Real(kOffSource));
    Real end = select(inside, hidden.high, Real(kOffSource));
    for (int slot = 0; slot < slots_used(gaps); ++slot) {
        Real later_start = max(start, gaps.starts[slot]);
        Real later_end = max(end, gaps.ends[slot]);
        gaps.starts[slot] = min(start, gaps.starts[slot]);
        gaps.ends[slot] = min(end, gaps.ends[slot]);
        start = later_start;
        end = later_end;
    }
    if (slots_used(gaps) == kSlots) {
        gaps.spill = min(gaps.spill, start);
    } else {
        gaps.starts[gaps.used] = start;
        gaps.ends[gaps.used] = end;
        ++gaps.used;
    }
}

/// The length of the gaps between two places on the source.
KERNEL Real open_between(IN(Gaps) gaps, Real low, Real high) {
    Real open = Real(0.0f);
    Real from = low;
    for (int slot = 0; slot < slots_used(gaps); ++slot) {
        open = open + max(min(gaps.starts[slot], high) - from, 0.0f);
        from = max(gaps.ends[slot], low);
    }
    return open + max(high - from, 0.0f);
}

/// Notes what the caster's outline covers, and returns what it hides.
KERNEL Interval close_span(INOUT(Gaps) gaps, IN(Caster) caster, Span span, Real x, Real y) {
    Blockage blockage = has(span.start, kRound) ? close_circle(caster, span, x, y) : close_edge(caster, span, x, y);
    gaps.passed = gaps.passed + (blockage.passed - 1.0f);
    return blockage.hidden;
}

KERNEL bool fades(Span span) { return has(span.start, kClose) && has(span.start, kFades); }

KERNEL bool is_face(Span span) { return fades(span) && has(span.start & span.end, kOpen); }

/// How much of the source this pass has found open.
KERNEL Real open_in_pass(IN(Gaps) gaps) { return open_between(gaps, gaps.low, min(gaps.high, gaps.spill)); }

/// What the gaps lose in a bleeding solid. An open ray has entered by one edge at most, so such losses simply add.
KERNEL Real faded_in_pass(IN(Gaps) gaps, IN(Lamp) lamp, IN(Caster) edge, Span span, Real x, Real y) {
    Blockage entry = fading_edge(lamp, edge, span, x, y);
    Real high = min(entry.hidden.high, min(gaps.high, gaps.spill));
    return open_between(gaps, max(entry.hidden.low, gaps.low), high) * (1.0f - entry.passed);
}

KERNEL bool needs_another_pass(IN(Gaps) gaps) {
    return slots_used(gaps) == kSlots && any(less(max(gaps.low, gaps.spill), gaps.high));
}

/// Less a millionth, since two formulas for one corner can round apart, and darkness should be exact.
KERNEL Real share_of(Real open) { return max(fma(open, Real(0.5f), Real(-1e-6f)), 0.0f); }

KERNEL Real share_seen(IN(Gaps) gaps, Real open) { return share_of(open) * max(gaps.passed, 0.0f); }

// The loops below test at the bottom. A driver that masks lanes off, rather than branching, would otherwise run
// each body once more than needed.

KERNEL void hide_distant(INOUT(Gaps) gaps, IN(SpanList) list, Real x, Real y) {
    if (list.count == 0u) return;
    uint i = 0u;
    do {
        Span span = span_at(list, i);
        IN(Caster) first = caster_of(list, span.start);
        IN(Caster) last = caster_of(list, span.end);
        Interval hidden = {far_any(first, first.start, span.start, 1.0f, x, y),
                           far_any(last, last.end, span.end, -1.0f, x, y)};
        hide(gaps, hidden);
    } while (++i < list.count);
}

/// Hides what the close spans hide, and then returns what is lost to those that fade.
KERNEL Real hide_close(INOUT(Gaps) gaps, IN(Lamp) lamp, IN(SpanList) list, Ground ground, Real x, Real y) {
    uint i = 0u, first_fading = list.count;
    do {
        Span span = span_at(list, i);
        if (fades(span)) {
            first_fading = i < first_fading ? i : first_fading;
        } else if (!is_glass(span)) {
            hide(gaps, is_unusual(span) ? unusual_span(lamp, list, span, ground, x, y)
                                        : close_span(gaps, caster_of(list, span.start), span, x, y));
        }
    } while (++i < list.count);

    Real lost = Real(0.0f);
    if (first_fading == list.count) return lost;
    i = first_fading;
    do {
        Span span = span_at(list, i);
        if (fades(span)) lost = lost + faded_in_pass(gaps, lamp, caster_of(list, span.start), span, x, y);
    } while (++i < list.count);
    return lost;
}

/// The light in the gaps, and the part of it that gets through glass.
struct Tinting {
    Real open;
    Rgb passed;
};

/// Goes along the source from each end of a glass span to the next. The spans of one body are side by side in the
/// list, and tint a ray once between them.
LARGE_KERNEL void tint_in_pass(INOUT(Tinting) tinting, IN(Gaps) gaps, IN(Lamp) lamp, IN(SpanList) list, Ground ground,
                               Real x, Real y) {
    Real from = gaps.low;
    Real high = min(gaps.high, gaps.spill);
    do {
        Real to = high;
        Rgb passed = {Real(1.0f), Real(1.0f), Real(1.0f)};
        Mask crossed = Mask(false);
        float latest_body = -1.0f;
        for (uint i = 0u; i < list.count; ++i) {
            Span span = span_at(list, i);
            if (!is_glass(span)) continue;
            IN(Caster) caster = caster_of(list, span.start);
            if (caster.bleed != latest_body) crossed = Mask(false);
            latest_body = caster.bleed;
            Interval hidden = unusual_span(lamp, list, span, ground, x, y);
            Mask ahead = greater(hidden.high, max(from, hidden.low));
            Mask here = but_not(ahead, greater(hidden.low, from));
            to = min(to, select(here, hidden.high, select(ahead, hidden.low, high)));
            Body body = body_of(list, caster);
            Mask entered = but_not(here, crossed);
            passed.red = select(entered, passed.red * body.red, passed.red);
            passed.green = select(entered, passed.green * body.green, passed.green);
            passed.blue = select(entered, passed.blue * body.blue, passed.blue);
            crossed = either(crossed, here);
        }
        Real open = open_between(gaps, from, to);
        tinting.open = tinting.open + open;
        tinting.passed.red = fma(passed.red, open, tinting.passed.red);
        tinting.passed.green = fma(passed.green, open, tinting.passed.green);
        tinting.passed.blue = fma(passed.blue, open, tinting.passed.blue);
        from = to;
    } while (any(less(from, high)));
}

KERNEL Rgb tinted_share(Tinting tinting, Real seen) { return scaled(tinting.passed, seen / max(tinting.open, 1e-20f)); }

/// `any_close` says whether `close` has spans. A constant false lets the compiler leave out most of the code.
/// Glass comes last in a list, or first if that has been reversed.
KERNEL Rgb visibility(IN(Lamp) lamp, IN(SpanList) distant, IN(SpanList) close, bool any_close, Ground ground, Real x,
                      Real y) {
    bool any_glass = any_close && (is_glass(span_at(close, 0u)) || is_glass(span_at(close, close.count - 1u)));
    Tinting tinting = {Real(0.0f), {Real(0.0f), Real(0.0f), Real(0.0f)}};
    Gaps gaps;
    gaps.low = gaps.spill = Real(-1.0f);
    gaps.high = Real(1.0f);
    Real open = Real(0.0f);
    do {
        begin_pass(gaps, max(gaps.low, gaps.spill), gaps.high);
        hide_distant(gaps, distant, x, y);
        if (any_close) open = open - hide_close(gaps, lamp, close, ground, x, y);
        open = open + open_in_pass(gaps);
        if (any_glass) tint_in_pass(tinting, gaps, lamp, close, ground, x, y);
    } while (needs_another_pass(gaps));
    Real seen = share_seen(gaps, open);
    Rgb plain = {seen, seen, seen};
    if (!any_glass) return plain;
    return tinted_share(tinting, seen);
}
