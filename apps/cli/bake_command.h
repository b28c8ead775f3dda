// `gloam bake`.
#pragma once

#include <gloam/gloam_bake.h>

#include <string>

namespace gloam::cli {

struct BakeOptions {
    std::string model, output, preview;
    gloam_bake_options bake = gloam_bake_options_defaults();
};

/// Throws on failure.
void bake(const BakeOptions& options);

}  // namespace gloam::cli
