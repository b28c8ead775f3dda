# They share the fixture of the core's tests, and so its program.
target_sources(core_tests PRIVATE
  composite_test.cpp
  effects_test.cpp
  frames_test.cpp
  glows_test.cpp
  resolution_test.cpp
  sky_test.cpp)
