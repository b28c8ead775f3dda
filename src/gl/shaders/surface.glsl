// The normals of an invocation's pixels, and the directions that it finds.

layout(binding = GLOAM_NORMALS_UNIT, rgba8) restrict readonly uniform image2D normal_map;
layout(binding = GLOAM_DIRECTIONS_UNIT, rgba8) restrict writeonly uniform image2D direction_map;
layout(location = GLOAM_RELIEF_AXES_LOCATION) uniform vec4 relief_axes;
/// Specular, shininess, and whether there are normals and directions.
layout(location = GLOAM_RELIEF_USE_LOCATION) uniform vec4 relief_use;

Texel surface_normals;
Rgb surface_directions;

bool has_normals() { return kAllFeatures && relief_use.z > 0.0; }
bool has_directions() { return kAllFeatures && relief_use.w > 0.0; }

void begin_surface(ivec2 pixel) {
    surface_directions = Rgb(Real(0.0), Real(0.0), Real(0.0));
    if (!has_normals()) return;
    mat4 lanes;
    for (int lane = 0; lane < LANES; ++lane) lanes[lane] = round(imageLoad(normal_map, pixel + ivec2(0, lane)) * 255.0);
    mat4 channels = transpose(lanes);
    surface_normals = Texel(channels[0], channels[1], channels[2], channels[3]);
}

Rgb on_surface(Lamp lamp, Rgb weight, Real x, Real y) {
    if (!has_normals() && !has_directions()) return weight;
    Relief relief = Relief(FOUR(relief_axes), relief_use.x, relief_use.y);
    Toward toward = toward_light(lamp, relief, x, y);
    add_direction(surface_directions, lamp, weight, toward);
    return has_normals() ? scaled(weight, relief_factor(relief, surface_normals, toward)) : weight;
}

void end_surface(ivec2 pixel, Rgb ambient) {
    if (!has_directions()) return;
    Texel texel = encoded_direction(surface_directions, ambient);
    mat4 lanes = transpose(mat4(texel.red, texel.green, texel.blue, texel.alpha));
    for (int lane = 0; lane < LANES; ++lane) imageStore(direction_map, pixel + ivec2(0, lane), lanes[lane] / 255.0);
}
