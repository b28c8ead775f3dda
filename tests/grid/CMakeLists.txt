gloam_test(grid_tests grid_test.cpp)
target_link_libraries(grid_tests PRIVATE gloam::grid)
