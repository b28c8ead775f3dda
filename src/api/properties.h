// The one description of every property.
#pragma once

#include <gloam/gloam.h>

#include <span>

namespace gloam {

std::span<const gloam_property> properties_of(gloam_kind kind);

}  // namespace gloam
