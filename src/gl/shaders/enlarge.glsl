// Gives each pixel the finished light of the art pixel that it shows.

PASS(EnlargePass);

void main() {
    for (int lane = 0; lane < LANES; ++lane) {
        ivec2 pixel = first_pixel() + ivec2(0, lane);
        vec3 center = vec3(vec2(pixel) + 0.5, 1.0);
        vec2 place = vec2(dot(pass.across.xyz, center), dot(pass.down.xyz, center));
        imageStore(light_map, pixel, source_at(ivec2(clamp(place, vec2(0.0), vec2(pass.across.w, pass.down.w)))));
    }
}
