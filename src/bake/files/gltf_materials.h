// What the baker needs of glTF's materials, and the images behind them.
#pragma once

#include "bake/files/gltf.h"

namespace gloam::bake {

/// How a material's colour texture is addressed.
struct UvSource {
    int64_t set = 0;
    Float2 u_axis{1, 0}, v_axis{0, 1}, offset;

    Float2 apply(Float2 uv) const { return u_axis * uv.x + v_axis * uv.y + offset; }
};

/// Appends the document's materials to the model's, which then depend on `gltf` and `report` until they are decoded.
std::vector<UvSource> read_materials(const Gltf& gltf, Report& report, Model& model);

/// Exactly `count` numbers.
template <size_t Count>
std::array<double, Count> numbers(const Json& list, std::array<double, Count> otherwise) {
    if (!list) return otherwise;
    size_t count = 0;
    for (const Json item : list.items())
        if (++count <= Count) otherwise[count - 1] = item.number();
    if (count != Count) list.reject(io::joined(Count, " numbers"));
    return otherwise;
}

}  // namespace gloam::bake
