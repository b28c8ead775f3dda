#include "commands.h"

namespace gloam::cli {

void convert(const LevelOptions& level_options, const ConvertOptions& options) {
    const Level level(level_options, !options.without_art);
    level.check(gloam_level_export(level.handle(), options.output.c_str()));
}

}  // namespace gloam::cli
