// Which texels of a coarse light map lie beyond a wall. Lengths are texels, whose centres are whole numbers.

/// A texel as near a wall as this is on neither side of it.
const float kOnWall = 1.0f / 512.0f;

KERNEL Real length_sq(Real x, Real y) { return fma(x, x, y * y); }

/// From the point (x, y) to the segment that runs from the origin to (run_x, run_y).
KERNEL Real segment_distance_sq(Real x, Real y, Real run_x, Real run_y) {
    Real share = saturate(fma(x, run_x, y * run_y) / (length_sq(run_x, run_y) + 1e-12f));
    return length_sq(fnma(share, run_x, x), fnma(share, run_y, y));
}

/// A quick test that most of a patch's rows fail.
KERNEL bool is_level_with(Quad wall, Real y, float reach) {
    bool is_round = wall.w == kRoundWall;
    float middle = is_round ? wall.y : 0.5f * (wall.y + wall.w);
    return any(less(abs(y - middle), reach + (is_round ? wall.z : 0.5f * abs(wall.w - wall.y))));
}

KERNEL Mask is_within(Quad wall, Real x, Real y, float reach) {
    if (wall.w == kRoundWall) return less(abs(sqrt(length_sq(x - wall.x, y - wall.y)) - wall.z), reach);
    return less(segment_distance_sq(x - wall.x, y - wall.y, Real(wall.z - wall.x), Real(wall.w - wall.y)),
                reach * reach);
}

/// Whether the wall comes between the point (x, y) and the texel that is (step_x, step_y) from it.
KERNEL Mask hides(Quad wall, Real x, Real y, Real step_x, Real step_y) {
    Real start_x = wall.x - x, start_y = wall.y - y;
    if (wall.w == kRoundWall) {
        Real texel_sq = length_sq(start_x - step_x, start_y - step_y);
        float margin = 2.0f * kOnWall * wall.z;
        Real nearest_sq = min(segment_distance_sq(start_x, start_y, step_x, step_y), texel_sq - margin);
        Real farthest_sq = max(length_sq(start_x, start_y), texel_sq + margin);
        return both(less(nearest_sq, wall.z * wall.z), greater(farthest_sq, wall.z * wall.z));
    }
    float run_x = wall.z - wall.x, run_y = wall.w - wall.y;
    Real depth = fnma(start_y, Real(run_x), start_x * run_y), climb = fnma(step_x, Real(run_y), step_y * run_x);
    Real texel_depth = select(less(depth, 0.0f), Real(-1.0f), Real(1.0f)) * (depth + climb);
    Real start_side = fnma(step_y, start_x, step_x * start_y);
    return but_not(less(texel_depth, kOnWall * (abs(run_x) + abs(run_y))),
                   greater(start_side * (start_side - climb), 0.0f));
}

/// `sum / weight`, or where there is no weight, light that cannot have come through a wall.
KERNEL Rgb mean_or_dark(Rgb sum, Real weight, Rgb light, Rgb ambient) {
    return chosen(greater(weight, 0.0f), scaled(sum, 1.0f / max(weight, 1e-20f)), darker(light, ambient));
}

/// A texel that has light from both sides of a wall takes the mean of its clean neighbours on its own side.
KERNEL Rgb untainted(IN(Canvas) canvas, IN(Records) walls, Rgb ambient, Real column, Real row) {
    Spot spot = spot_at(canvas, column, row);
    Rgb own = texels(canvas, spot, 0, 0);
    if (walls.count == 0 || !any(differ(own, ambient))) return own;

    Mask tainted = Mask(false);
    for (int index = 0; index < walls.count; ++index) {
        Quad wall = record_at(walls, index);
        if (is_level_with(wall, row, kTaintReach)) tainted = either(tainted, is_within(wall, column, row, kTaintReach));
    }
    tainted = both(tainted, differ(own, ambient));
    if (!any(tainted)) return own;

    Mask usable[9];
    for (int i = 0; i < 9; ++i) usable[i] = tainted;
    for (int index = 0; index < walls.count; ++index) {
        Quad wall = record_at(walls, index);
        if (!is_level_with(wall, row, kTaintReach + 1.0f)) continue;
        for (int down = -1; down <= 1; ++down) {
            for (int across = -1; across <= 1; ++across) {
                Mask spoiled = either(is_within(wall, column + float(across), row + float(down), kTaintReach),
                                      hides(wall, column, row, Real(float(across)), Real(float(down))));
                usable[3 * down + across + 4] = but_not(usable[3 * down + across + 4], spoiled);
            }
        }
    }
    Rgb sum = rgb_of(0.0f, 0.0f, 0.0f);
    Real count = Real(0.0f);
    for (int i = 0; i < 9; ++i) {
        Real weight = select(usable[i], Real(1.0f), Real(0.0f));
        sum = plus_scaled(sum, texels(canvas, spot, i % 3 - 1, i / 3 - 1), weight);
        count = count + weight;
    }
    return chosen(tainted, mean_or_dark(sum, count, own, ambient), own);
}
