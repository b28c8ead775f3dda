// The fan of rays that takes one light through the masks between it and the view.
#pragma once

#include "cull/light_plan.h"
#include "kernels/mask_records.h"
#include "mask/fields.h"

namespace gloam {

/// A fan has a multiple of this many rays.
inline constexpr uint32_t kRaysInGroup = 16;

struct FanPlan {
    Fan fan;
    uint16_t* cells = nullptr;  ///< Once the CPU has swept it.

    size_t cell_count() const { return size_t{fan.rays} * fan.rows; }
};

/// How the masks lie round one light, in pixels.
class FanBuilder {
public:
    FanBuilder(const Scene& scene, const Viewport& viewport, const LightPlan& light);

    /// Calls `visit(mask)` for each that may shade the light.
    template <class Visit>
    void each_mask(Visit&& visit) const {
        for (const uint32_t index : scene_.masks()) {
            if (may_shade(index)) visit(scene_.occluders()[index]);
        }
    }

    /// With cells of this side, or larger if there would be too many. There must be a mask.
    Fan fan(double cell_side) const;
    /// Writes up to two views of each mask, and returns the end of them.
    MaskView* write_views(const Fan& fan, MaskFields& fields, MaskView* views) const;

private:
    /// Along the fan's rays, or across them.
    struct Range {
        double low, high;

        double size() const { return high - low; }
    };

    bool may_shade(uint32_t index) const;
    Affine pixel_from_mask(const Occluder& mask) const;
    Box box_of(const Occluder& mask) const;
    int alpha_at_light(const Occluder& mask) const;
    Range along(const Box& box) const;
    Range across(const Box& box, Vec2 axis) const;
    void spread_rays(Fan& fan, const Box& masks, double far, double cell_side) const;
    MaskView view_of(const Occluder& mask, Range steps, double step, MaskFields& fields) const;

    const Scene& scene_;
    const Viewport& viewport_;
    const Light& light_;
    Source source_;  ///< A disc or a sun. Boxes are relative to its centre.
    Box lit_;
    double reach_;  ///< Of the light in the view.
};

}  // namespace gloam
