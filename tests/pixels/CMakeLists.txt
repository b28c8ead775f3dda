# They share the fixture of the core's tests, and so its program.
target_sources(core_tests PRIVATE sprites_test.cpp)
