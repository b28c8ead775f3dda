// Affine transforms in double precision, laid out as glTF does: column by column.
#pragma once

#include <array>

namespace gloam::bake {

using Double3 = std::array<double, 3>;

inline Double3 cross(const Double3& a, const Double3& b) {
    return {a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]};
}

struct Transform {
    std::array<double, 16> m{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};

    Double3 axis(size_t column) const { return {m[4 * column], m[4 * column + 1], m[4 * column + 2]}; }

    Double3 point(const float* p) const {
        Double3 out{};
        for (size_t row = 0; row < 3; ++row)
            out[row] = m[row] * p[0] + m[4 + row] * p[1] + m[8 + row] * p[2] + m[12 + row];
        return out;
    }

    bool mirrors() const {
        const Double3 z = cross(axis(0), axis(1));
        return z[0] * m[8] + z[1] * m[9] + z[2] * m[10] < 0;
    }

    /// What carries normals: the inverse transpose but for a positive factor, so a flattening scale has one too.
    Transform for_normals() const {
        Transform out;
        const double sign = mirrors() ? -1 : 1;
        for (size_t column = 0; column < 3; ++column) {
            const Double3 cofactors = cross(axis((column + 1) % 3), axis((column + 2) % 3));
            for (size_t row = 0; row < 3; ++row) out.m[4 * column + row] = sign * cofactors[row];
        }
        return out;
    }

    friend Transform operator*(const Transform& a, const Transform& b) {
        Transform out{{}};
        for (size_t i = 0; i < 16; ++i)
            for (size_t k = 0; k < 4; ++k) out.m[i] += a.m[4 * k + i % 4] * b.m[i / 4 * 4 + k];
        return out;
    }
};

}  // namespace gloam::bake
