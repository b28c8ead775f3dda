// gloam's own file format. docs/scene-file.md describes it.
#pragma once

#include "io/level.h"

namespace gloam::io {

inline constexpr int kSceneFileVersion = 1;

/// Into an empty level.
void read_scene_file(Level& level, const Source& source, const gloam_load_def& load);

/// Refers to the level's map and art.
void save_scene_file(const Level& level, const std::string& path);
/// Holds every object, and has its art beside it.
void export_scene_file(const Level& level, const std::string& path);

}  // namespace gloam::io
