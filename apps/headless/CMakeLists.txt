# libepoxy opens EGL and OpenGL when they are first called, so a run on the CPU never loads them.
find_package(PkgConfig REQUIRED)
pkg_check_modules(EPOXY REQUIRED IMPORTED_TARGET GLOBAL epoxy)

add_library(gloam_headless STATIC headless_gl.cpp)
gloam_target(gloam_headless)
target_include_directories(gloam_headless PUBLIC .)
target_compile_definitions(gloam_headless PUBLIC GLOAM_WITH_GL PRIVATE EGL_NO_X11)
target_link_libraries(gloam_headless PUBLIC gloam::gloam PRIVATE PkgConfig::EPOXY)
