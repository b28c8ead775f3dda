// From what colours are stored as to light.
#pragma once

#include <cmath>

namespace gloam {

/// Both run from 0 to 1.
template <class Number>
Number linear_from_srgb(Number encoded) {
    if (encoded <= Number(0.04045)) return encoded / Number(12.92);
    return std::pow((encoded + Number(0.055)) / Number(1.055), Number(2.4));
}

}  // namespace gloam
