// The lights are added to the whole of the sky, as ambient light, and what the walls hide is then taken away.
// So open ground costs nothing, and negative lights darken the sky too.

KERNEL Rgb without_hidden_sky(Rgb light, Rgb sky, Real hidden) {
    Rgb rest = plus_scaled(light, sky, 0.0f - hidden);
    Rgb result = {max(rest.red, 0.0f), max(rest.green, 0.0f), max(rest.blue, 0.0f)};
    return result;
}
