# From the planner's tiles to the light map.
gloam_shader(split "#define LANES 1\n#define PATCH_ACCESS writeonly\n#define SPANS tile_spans"
  shaders/lists.glsl ../kernels/ends.h ../kernels/classify.h)
gloam_shader(shade "#define LANES 4\n#define PATCH_ACCESS readonly\n#define SPANS patch_lists"
  ${GLOAM_STORE_PARTS} shaders/lists.glsl ../kernels/ends.h ../kernels/close.h ../kernels/visibility.h
  ../kernels/shine.h)
target_sources(gloam PRIVATE light_pass.cpp)
