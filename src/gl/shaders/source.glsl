// An image of whichever format the uniform `format` names.

layout(binding = GLOAM_RGBA8_SOURCE_UNIT, rgba8) readonly uniform image2D rgba8_source;
layout(binding = GLOAM_RGBA16F_SOURCE_UNIT, rgba16f) readonly uniform image2D rgba16f_source;
layout(binding = GLOAM_RGBA32F_SOURCE_UNIT, rgba32f) readonly uniform image2D rgba32f_source;

vec4 source_at(ivec2 pixel) {
    if (format == 0) return imageLoad(rgba8_source, pixel);
    return format == 2 ? imageLoad(rgba16f_source, pixel) : imageLoad(rgba32f_source, pixel);
}
