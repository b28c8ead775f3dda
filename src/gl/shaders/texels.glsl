// The images of lights, one after another in a buffer.

layout(binding = GLOAM_TEXELS_SAMPLER) uniform usamplerBuffer all_texels;

struct Texel {
    Real red, green, blue, alpha;
};

struct Texels {
    int first, width;
};

Texel texel_at(Texels texels, Real column, Real row) {
    ivec4 index = texels.first + ivec4(row) * texels.width + ivec4(column);
    uvec4 word = uvec4(texelFetch(all_texels, index.x).x, texelFetch(all_texels, index.y).x,
                       texelFetch(all_texels, index.z).x, texelFetch(all_texels, index.w).x);
    return Texel(Real(word & 255u), Real(word >> 8 & 255u), Real(word >> 16 & 255u), Real(word >> 24));
}
