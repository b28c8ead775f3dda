// A Gaussian blur, along one axis.

/// Each ratio of neighbouring weights is the one before times the square of the first, so they need no table.
KERNEL Rgb blurred(IN(Canvas) canvas, Blur blur, int step_x, int step_y, Real column, Real row) {
    Spot spot = spot_at(canvas, column, row);
    float weight = blur.first_weight, ratio = blur.first_ratio;
    Rgb sum = scaled(texels(canvas, spot, 0, 0), Real(weight));
    for (int i = 1; i <= int(blur.radius); ++i) {
        weight *= ratio;
        ratio *= blur.first_ratio * blur.first_ratio;
        Rgb pair = plus(texels(canvas, spot, i * step_x, i * step_y), texels(canvas, spot, -i * step_x, -i * step_y));
        sum = plus_scaled(sum, pair, Real(weight));
    }
    return sum;
}
