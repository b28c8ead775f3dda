# What every target of the project has in common.
include(GNUInstallDirs)

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

# Language level and warnings.
function(gloam_target target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 99 C_EXTENSIONS OFF CXX_STANDARD 20 CXX_STANDARD_REQUIRED ON CXX_EXTENSIONS OFF)
  if(NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wno-sign-conversion
                                             $<$<BOOL:${GLOAM_WERROR}>:-Werror>)
  endif()
endfunction()

# gloam_library(gloam_io io ...) makes gloam::io, and installs it with its pkg-config file.
# REQUIRES and LIBS are what that file lists: pkg-config packages, and plain linker flags.
function(gloam_library target alias)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "DESCRIPTION" "SOURCES;HEADERS;REQUIRES;LIBS")
  add_library(${target} ${arg_SOURCES})
  add_library(gloam::${alias} ALIAS ${target})
  gloam_target(${target})
  set_target_properties(${target} PROPERTIES
    EXPORT_NAME ${alias} VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}
    POSITION_INDEPENDENT_CODE ON CXX_VISIBILITY_PRESET hidden VISIBILITY_INLINES_HIDDEN ON)
  target_include_directories(${target}
    PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>
    PRIVATE ${PROJECT_SOURCE_DIR}/src)

  install(TARGETS ${target} EXPORT gloam-targets)
  list(TRANSFORM arg_HEADERS PREPEND ${PROJECT_SOURCE_DIR}/include/gloam/)
  install(FILES ${arg_HEADERS} DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/gloam)

  list(JOIN arg_REQUIRES " " pc_requires)
  list(JOIN arg_LIBS " " pc_libs)
  file(RELATIVE_PATH pc_prefix ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
  configure_file(${PROJECT_SOURCE_DIR}/cmake/library.pc.in ${PROJECT_BINARY_DIR}/${target}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

# gloam_test(NAME SOURCES...) makes a GoogleTest program, which may also include private headers.
# GLOAM_SHARED_DIR is a folder of outside test data; tests that read it skip when it is absent.
function(gloam_test target)
  add_executable(${target} ${ARGN})
  gloam_target(${target})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
  target_compile_definitions(${target} PRIVATE GLOAM_SOURCE_DIR="${PROJECT_SOURCE_DIR}"
                                               GLOAM_SHARED_DIR="${PROJECT_SOURCE_DIR}/../shared")
  target_link_libraries(${target} PRIVATE GTest::gtest_main GTest::gmock)
  gtest_discover_tests(${target} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endfunction()
