// Reading the fans that take lights through masks.

layout(binding = GLOAM_FANS_SAMPLER) uniform usamplerBuffer fans;

Fan fan_at(uint index) {
    int first = int(index) * 6;
    vec4 a = uintBitsToFloat(texelFetch(fans, first)), b = uintBitsToFloat(texelFetch(fans, first + 1));
    vec4 c = uintBitsToFloat(texelFetch(fans, first + 2)), d = uintBitsToFloat(texelFetch(fans, first + 3));
    uvec4 e = texelFetch(fans, first + 4), f = texelFetch(fans, first + 5);
    return Fan(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y, c.z, texelFetch(fans, first + 2).w, d.x, d.y, d.z, d.w,
               e.x, e.y, e.z, e.w, f.x, f.y, f.z, f.w);
}
