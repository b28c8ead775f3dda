// What the passes of the look have in common. A work group is a patch; an invocation is LANES pixels, one above another.

layout(local_size_x = 16, local_size_y = 4) in;

#define PASS(Type) layout(std140, binding = GLOAM_PASS_BINDING) uniform Parameters { Type pass; }

ivec2 first_pixel() { return ivec2(gl_GlobalInvocationID.x, gl_GlobalInvocationID.y * LANES); }
ivec2 patch_corner() { return ivec2(gl_WorkGroupID.xy) * kPatchSide; }

/// From a texel for each lane.
Rgb rgb_of_lanes(mat4 lanes) {
    mat4 channels = transpose(lanes);
    return Rgb(channels[0], channels[1], channels[2]);
}
