// Every shape of glow as one closed outline.
#pragma once

#include "scene/objects.h"
#include "support/arena.h"

namespace gloam {

/// Replaces `corners` with those of a polygon, in pixels, whose inside by the non-zero rule is the glow's shape.
void trace_outline(const Glow& glow, const Affine& pixel_from_glow, ArenaVector<Vec2>& corners);

}  // namespace gloam
