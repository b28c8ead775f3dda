# The 3D baker.
find_package(embree 3.13 REQUIRED)
find_package(Threads REQUIRED)
include(${PROJECT_SOURCE_DIR}/cmake/io-dependencies.cmake)

gloam_library(gloam_bake bake
  DESCRIPTION "Sun and sky shadow maps for 3D models"
  HEADERS gloam_bake.h
  REQUIRES gloam_io
  LIBS -lembree3
  SOURCES
    adjacency.cpp
    atlas.cpp
    bake.cpp
    bake_api.cpp
    borders.cpp
    charts.cpp
    denoise.cpp
    files/binary.cpp
    files/glb_writer.cpp
    files/gltf.cpp
    files/gltf_materials.cpp
    files/images.cpp
    files/model_file.cpp
    files/mtl.cpp
    files/obj.cpp
    files/polygon.cpp
    files/save.cpp
    jobs.cpp
    links.cpp
    model.cpp
    packing.cpp
    preview.cpp
    sky.cpp
    sun.cpp
    texels.cpp
    tracer.cpp)
target_link_libraries(gloam_bake PUBLIC gloam_io PRIVATE embree PkgConfig::gloam_io_packages Threads::Threads)

# The private code for threads and files serves here too. Shared libraries hide it, so its objects are linked in again.
if(BUILD_SHARED_LIBS)
  target_link_libraries(gloam_bake PRIVATE tinyexr::tinyexr b64)
  target_sources(gloam_bake PRIVATE
    "$<FILTER:$<TARGET_OBJECTS:gloam>,INCLUDE,/support/[a-z_]+\\.cpp>"
    "$<FILTER:$<TARGET_OBJECTS:gloam_io>,INCLUDE,/(encoding|files|json|picture|text)\\.cpp>")
endif()
if(NOT MSVC)
  # Neither changes a result. They let the loops over a packet's lanes use vector instructions.
  target_compile_options(gloam_bake PRIVATE -fno-math-errno -fno-trapping-math)
endif()
