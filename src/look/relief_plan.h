// How a normal map and a direction map, which are of the image's size, relate to the grid that lights are drawn on.
#pragma once

#include "kernels/records.h"
#include "look/frame_plan.h"

namespace gloam {

struct ReliefPlan {
    ReliefPlan(const gloam_look& look, const FramePlan& plan, const Grid& image)
        : grid(plan.light ? plan.light->grid : plan.picture),
          is_resampled(plan.light || plan.picture_from_image),
          image_from_grid(image.world_from_grid().inverse() * grid.world_from_grid()) {
        const Vec2 turn = unit_from_degrees(grid.view.rotation - image.view.rotation);
        const double green = look.green_down ? 1 : -1;
        relief = {float(turn.x),         float(-turn.y),       float(green * turn.y),
                  float(green * turn.x), float(look.specular), float(look.shininess)};
    }

    Grid grid;
    bool is_resampled;
    Affine image_from_grid;
    Relief relief{};
};

}  // namespace gloam
