# From lights and occluders to the light map.
target_sources(gloam PRIVATE
  cpu/kept.cpp
  cpu/light_pass.cpp
  cpu/patch.cpp
  cpu/shine.cpp
  cpu/tile_relief.cpp
  cull/boundary.cpp
  cull/boundary_cache.cpp
  cull/caster_records.cpp
  cull/casters.cpp
  cull/contour.cpp
  cull/facing.cpp
  cull/floors.cpp
  cull/fuse.cpp
  cull/grid.cpp
  cull/lamps.cpp
  cull/occlusion.cpp
  cull/planner.cpp
  cull/ray_table.cpp
  cull/source_fit.cpp
  cull/split.cpp
  cull/still_lights.cpp
  cull/sun_sweep.cpp
  cull/viewport.cpp)
