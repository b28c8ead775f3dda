// The last pass of the look, which turns linear light into the pixels of an image.
#pragma once

#include "cpu/canvas.h"

namespace gloam {

/// Some pixels of the picture. `right` and `bottom` are past the end.
struct Area {
    int left, top, right, bottom;
};

struct Finisher {
    Target target;
    const FramePlan& plan;
    const LookLists& lists;
    Canvas bloom;       ///< If the plan has one.
    gloam_image image;  ///< Of the size of the plan's picture.

    /// For a plan whose lights are drawn straight into the picture.
    void finish_tile(const TileSum& sum, Square tile, Arena& scratch) const;
    /// For one that has a layer of light.
    void finish_all(const Canvas& light, Workers& workers) const;
};

}  // namespace gloam
