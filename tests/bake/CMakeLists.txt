include(${PROJECT_SOURCE_DIR}/cmake/io-dependencies.cmake)
find_package(nlohmann_json REQUIRED)

gloam_test(bake_tests atlas_test.cpp baking.cpp files_test.cpp glb.cpp light_test.cpp)
target_link_libraries(bake_tests PRIVATE gloam::bake nlohmann_json::nlohmann_json PkgConfig::gloam_io_packages)
if(GLOAM_CLI)
  add_dependencies(bake_tests gloam_cli)
  target_compile_definitions(bake_tests PRIVATE GLOAM_PROGRAM="$<TARGET_FILE:gloam_cli>")
endif()
if(NOT MSVC)
  # These spend their time in the library, and optimising GoogleMock takes longer than they run.
  set_source_files_properties(files_test.cpp glb.cpp PROPERTIES COMPILE_OPTIONS -O0)
  set_source_files_properties(atlas_test.cpp light_test.cpp PROPERTIES COMPILE_OPTIONS -O1)
endif()
