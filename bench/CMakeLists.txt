find_package(embree 3 REQUIRED)

add_executable(gloam-benchmark feature_costs.cpp main.cpp ray_traced.cpp scenes.cpp ../tests/support/reference.cpp
  ../tests/support/reference_lamp.cpp)
gloam_target(gloam-benchmark)
target_include_directories(gloam-benchmark PRIVATE ../tests)
target_link_libraries(gloam-benchmark PRIVATE gloam_headless embree)

add_executable(gloam-pixels-benchmark pixels.cpp ray_traced.cpp scenes.cpp)
gloam_target(gloam-pixels-benchmark)
target_link_libraries(gloam-pixels-benchmark PRIVATE gloam::gloam embree)

if(NOT MSVC)
  # So that the loops round Embree are vectorised too.
  set_source_files_properties(ray_traced.cpp PROPERTIES COMPILE_OPTIONS "-fno-math-errno;-fno-trapping-math")
endif()
