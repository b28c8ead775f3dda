cmake_minimum_required(VERSION 3.21)
project(gloam VERSION 0.1.0 DESCRIPTION "Exact soft shadows for 2D games" LANGUAGES C CXX)

# A game that adds gloam as a subproject gets the core alone, unless it asks for more.
option(GLOAM_GRID "A grid of solid cells as walls" ${PROJECT_IS_TOP_LEVEL})
option(GLOAM_IO "Scene files, level import and images" ${PROJECT_IS_TOP_LEVEL})
option(GLOAM_CLI "The gloam command" ${PROJECT_IS_TOP_LEVEL})
option(GLOAM_TESTS "The test suite" ${PROJECT_IS_TOP_LEVEL})
option(GLOAM_WERROR "Treat warnings as errors" OFF)

include(cmake/targets.cmake)

if(GLOAM_TESTS)
  enable_testing()
  find_package(GTest REQUIRED)
  include(GoogleTest)
endif()

add_subdirectory(src)
if(GLOAM_GRID)
  add_subdirectory(src/grid)
endif()
if(GLOAM_IO OR GLOAM_CLI)
  add_subdirectory(src/io)
endif()
if(GLOAM_CLI)
  add_subdirectory(apps/cli)
endif()
if(GLOAM_TESTS)
  add_subdirectory(tests/core)
endif()

include(cmake/package.cmake)
