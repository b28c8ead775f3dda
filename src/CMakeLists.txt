# The core library: it needs Highway and the standard library, and nothing else.
find_package(hwy 1.0.3 REQUIRED)
find_package(Threads REQUIRED)

gloam_library(gloam gloam
  DESCRIPTION "${PROJECT_DESCRIPTION}"
  HEADERS gloam.h
  REQUIRES libhwy
  SOURCES
    api/properties.cpp
    api/scene_api.cpp
    api/validate.cpp
    geometry/bvh.cpp
    geometry/outline.cpp
    scene/hierarchy.cpp
    scene/objects.cpp
    scene/scene.cpp)
target_link_libraries(gloam PRIVATE hwy::hwy Threads::Threads)
target_compile_definitions(gloam PRIVATE GLOAM_VERSION="${PROJECT_VERSION}")
if(NOT MSVC)
  # Neither changes a result. They let square roots be one instruction, and choices be made without branches.
  target_compile_options(gloam PRIVATE -fno-math-errno -fno-trapping-math)
endif()
