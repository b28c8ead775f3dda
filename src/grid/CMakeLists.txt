# A game's grid of solid cells. It links to the core's public API alone.
gloam_library(gloam_grid grid
  DESCRIPTION "A grid of solid cells as walls for gloam"
  HEADERS gloam_grid.h
  REQUIRES gloam
  SOURCES grid.cpp)
target_link_libraries(gloam_grid PUBLIC gloam)
