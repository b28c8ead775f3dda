// The commands that work on a level. Each throws on failure.
#pragma once

#include "backend.h"
#include "level.h"

namespace gloam::cli {

struct RenderOptions {
    std::string output;
    bool unlit = false;
    gloam_debug debug = GLOAM_DEBUG_NONE;
};

struct ConvertOptions {
    std::string output;
    bool without_art = false;
};

struct BenchOptions {
    int frames = 100;
    double moving_lights = 1, moving_occluders = 0;  ///< Shares, from 0 to 1.
};

void render(const LevelOptions& level_options, const BackendOptions& backend_options, const RenderOptions& options);
void convert(const LevelOptions& level_options, const ConvertOptions& options);
void bake_level(const LevelOptions& level_options, const BackendOptions& backend_options, const std::string& output);
void bench(const LevelOptions& level_options, const BackendOptions& backend_options, const BenchOptions& options);

}  // namespace gloam::cli
