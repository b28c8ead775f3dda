// What becomes of a source that overlaps a wall.
#pragma once

#include <optional>

#include "cull/surroundings.h"

namespace gloam {

/// A disc within `wanted` that touches nothing, grown from its centre without passing through anything. So it is
/// `wanted` itself in the open, and half as wide on a wall's surface. There is none if the centre is in a solid.
/// A line is cut short where it first meets something, each way from its centre; with nothing left, it is a point.
std::optional<Source> fit_source(const Surroundings& surroundings, Source wanted);

}  // namespace gloam
