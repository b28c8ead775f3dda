#include "commands.h"
#include "failure.h"

namespace gloam::cli {

void convert(const LevelOptions& level_options, const ConvertOptions& options) {
    if (extension_of(options.output) != ".json") throw UsageError("the output's name must end in .json");
    const Level level(level_options, !options.without_art);
    level.check(gloam_level_export(level.handle(), options.output.c_str()));
}

}  // namespace gloam::cli
