// Images inside model files.
#pragma once

#include "bake/files/gltf.h"

namespace gloam::bake {

/// An empty bitmap if there are no bytes, or if they cannot be decoded, which is then a warning.
Bitmap decode_or_warn(std::string_view bytes, const std::string& name, Report& report);

/// `pixels` has one channel, for grey, or four.
std::string encode_png(std::string_view pixels, int width, int height);

}  // namespace gloam::bake
