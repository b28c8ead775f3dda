// From a light of the scene to what it is in one view, shadows apart.
#pragma once

#include <optional>

#include "cull/light_plan.h"
#include "scene/scene.h"

namespace gloam {

/// None if it gives no light in the view.
std::optional<LightPlan> plan_for(const Light& light, const Scene& scene, const Viewport& viewport);

/// Gives the lamp its source, which is in pixels.
void set_source(Lamp& lamp, const Source& source);

}  // namespace gloam
