# Everything that looks at a light map runs on every back end.
gloam_test(rendering_tests
  ../support/backends.cpp
  ../support/reference.cpp
  ../support/rendering.cpp
  random_scenes_test.cpp
  shadows_test.cpp
  views_test.cpp
  walls_test.cpp)
target_link_libraries(rendering_tests PRIVATE gloam::gloam)
if(GLOAM_GL)
  target_link_libraries(rendering_tests PRIVATE gloam_headless PkgConfig::EPOXY)
endif()
