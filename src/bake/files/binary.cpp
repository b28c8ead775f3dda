#include "bake/files/binary.h"

#include <numeric>
#include <utility>

#include "scene/error.h"

namespace gloam::bake {
namespace {

constexpr int kVertexTarget = 34962, kIndexTarget = 34963;

size_t padded(size_t size) { return (size + 3) / 4 * 4; }

template <class Item>
size_t store(std::vector<Item>& list, std::vector<uint32_t>& spent, Item item) {
    const size_t index = spent.empty() ? list.size() : spent.back();
    if (spent.empty())
        list.emplace_back();
    else
        spent.pop_back();
    list[index] = std::move(item);
    return index;
}

}  // namespace

BinaryBuilder::BinaryBuilder(const Gltf& gltf, std::vector<uint32_t> spent_accessors, std::vector<uint32_t> spent_views)
    : spent_accessors_(std::move(spent_accessors)), spent_views_(std::move(spent_views)) {
    for (const Json& accessor : gltf.accessors) accessors_.push_back(accessor.compact());
    for (uint32_t i = 0; i < gltf.views.size(); ++i)
        views_.push_back({JsonObject(gltf.views[i]), gltf.view_bytes(i), {}});
}

size_t BinaryBuilder::add_view(std::string bytes, JsonObject view) {
    return store(views_, spent_views_, View{std::move(view), {}, std::move(bytes)});
}

size_t BinaryBuilder::add_accessor(JsonObject accessor, size_t view, int type, size_t components, size_t count) {
    accessor.set("bufferView", view).set("componentType", type).set("count", count);
    accessor.set_string("type", components == 1 ? "SCALAR" : components == 16 ? "MAT4" : io::joined("VEC", components));
    return store(accessors_, spent_accessors_, accessor.text());
}

size_t BinaryBuilder::add_attribute(const Accessor& source, std::span<const uint32_t> elements, bool with_bounds) {
    const size_t size = source.components * source.component_size, stride = padded(size);
    std::string bytes(elements.size() * stride, '\0');
    for (size_t i = 0; i < elements.size(); ++i) source.element(elements[i]).copy(&bytes[i * stride], size);
    JsonObject view, accessor;
    view.set("target", kVertexTarget);
    if (stride != size) view.set("byteStride", stride);
    if (source.normalized) accessor.set("normalized", "true");
    if (with_bounds) {
        constexpr double kLargest = std::numeric_limits<float>::max();
        std::vector<double> low(source.components, kLargest), high(source.components, -kLargest);
        for (const uint32_t element : elements) {
            for (size_t k = 0; k < source.components; ++k) {
                const double value = std::clamp(source.raw(element, k), -kLargest, kLargest);
                low[k] = std::min(low[k], value), high[k] = std::max(high[k], value);
            }
        }
        accessor.set_array("min", low).set_array("max", high);
    }
    return add_accessor(accessor, add_view(std::move(bytes), view), source.type, source.components, elements.size());
}

size_t BinaryBuilder::add_attribute(std::string_view floats, size_t components, bool with_bounds) {
    const size_t stride = components * sizeof(float);
    const Accessor source{kFloat, false, floats.size() / stride, components, sizeof(float), stride, floats, {}};
    std::vector<uint32_t> all(source.count);
    std::iota(all.begin(), all.end(), 0U);
    return add_attribute(source, all, with_bounds);
}

size_t BinaryBuilder::add_indices(std::span<const uint32_t> indices, size_t vertex_count) {
    // The largest value of each type is reserved, for restarting strips.
    const bool narrow = vertex_count <= 0xFFFF;
    std::string bytes(narrow ? bytes_of(std::vector<uint16_t>(indices.begin(), indices.end())) : bytes_of(indices));
    const size_t view = add_view(std::move(bytes), JsonObject().set("target", kIndexTarget));
    return add_accessor({}, view, narrow ? kUnsignedShort : kUnsignedInt, 1, indices.size());
}

std::string BinaryBuilder::finish(JsonObject& root) && {
    size_t total = 0;
    for (const View& view : views_) total += padded(view.old_bytes.size() + view.new_bytes.size());
    if (total > size_t{3} * GLOAM_MAX_FILE_BYTES)
        fail(GLOAM_OVER_LIMIT, "the model's data would pass the limit of 3 GiB");
    std::string buffer;
    buffer.reserve(total);
    std::vector<std::string> views;
    for (View& view : views_) {
        const size_t offset = buffer.size();
        buffer.append(view.old_bytes).append(std::exchange(view.new_bytes, {}));
        append(views, view.json.set("buffer", 0).set("byteOffset", offset).set("byteLength", buffer.size() - offset));
        buffer.resize(padded(buffer.size()));
    }
    root.set_array("accessors", accessors_).set_array("bufferViews", views);
    root.set_array("buffers", std::array{JsonObject().set("byteLength", total).text()});
    return buffer;
}

}  // namespace gloam::bake
