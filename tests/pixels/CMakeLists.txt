# They share the fixture of the core's tests, and so its program.
target_sources(core_tests PRIVATE masks_test.cpp ray_march.cpp sprites_test.cpp)
