// Arithmetic on colours.

KERNEL Rgb rgb_of(float red, float green, float blue) {
    Rgb color = {Real(red), Real(green), Real(blue)};
    return color;
}

KERNEL Rgb scaled(Rgb color, Real factor) {
    Rgb product = {color.red * factor, color.green * factor, color.blue * factor};
    return product;
}

KERNEL Rgb filtered(Rgb color, Rgb tint) {
    Rgb product = {color.red * tint.red, color.green * tint.green, color.blue * tint.blue};
    return product;
}

KERNEL Rgb plus(Rgb a, Rgb b) {
    Rgb sum = {a.red + b.red, a.green + b.green, a.blue + b.blue};
    return sum;
}

KERNEL Rgb plus_scaled(Rgb sum, Rgb color, Real factor) {
    Rgb result = {fma(color.red, factor, sum.red), fma(color.green, factor, sum.green),
                  fma(color.blue, factor, sum.blue)};
    return result;
}

KERNEL Rgb blended(Rgb from, Rgb to, Real share) {
    Rgb change = {to.red - from.red, to.green - from.green, to.blue - from.blue};
    return plus_scaled(from, change, share);
}

KERNEL Mask differ(Rgb a, Rgb b) {
    return greater(abs(a.red - b.red) + abs(a.green - b.green) + abs(a.blue - b.blue), 0.0f);
}

KERNEL Rgb darker(Rgb a, Rgb b) {
    Rgb least = {min(a.red, b.red), min(a.green, b.green), min(a.blue, b.blue)};
    return least;
}

KERNEL Rgb chosen(Mask mask, Rgb yes, Rgb no) {
    Rgb choice = {select(mask, yes.red, no.red), select(mask, yes.green, no.green), select(mask, yes.blue, no.blue)};
    return choice;
}
