// The contact sheet.
#pragma once

#include "bake/bake.h"

namespace gloam::bake {

/// `sheet` is RGBA8 with a stride that is not zero. Decodes the model's textures.
void draw_preview(const Model& model, const Baked& baked, const gloam_image& sheet);

}  // namespace gloam::bake
