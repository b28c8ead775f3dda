#include "bake/files/model_file.h"

#include <numeric>

#include "bake/files/gltf_materials.h"
#include "bake/files/obj.h"
#include "scene/error.h"

namespace gloam::bake {
namespace {

std::array<double, 4> unit_quaternion(std::array<double, 4> q) {
    const double size = std::hypot(std::hypot(q[0], q[1]), q[2], q[3]);
    if (!(size > 0 && std::isfinite(size))) return Trs().rotation;
    for (double& component : q) component /= size;
    return q;
}

Transform local_transform(const Json& node) {
    if (node["matrix"]) return {numbers(node["matrix"], Transform().m)};
    const Trs rest;
    return Trs{numbers(node["translation"], rest.translation),
               unit_quaternion(numbers(node["rotation"], rest.rotation)), numbers(node["scale"], rest.scale)}
        .transform();
}

Json instance_attributes(const Json& node) { return node["extensions"][kInstancing]["attributes"]; }

/// How many corners a primitive lists, and the triangles that they make.
struct Topology {
    Topology(const Gltf& gltf, const Json& primitive)
        : mode(primitive["mode"] ? int(primitive["mode"].integer(kPoints, kFan)) : kTriangles) {
        const Json positions = primitive["attributes"]["POSITION"];
        if (mode < kTriangles || !positions) return;
        vertex_count = gltf.accessor(positions, 3, 3).count;
        if (primitive["indices"]) indices = &gltf.accessor(primitive["indices"], 1, 1);
        const size_t corners = indices ? indices->count : vertex_count;
        triangle_count = mode == kTriangles ? corners / 3 : std::max<size_t>(corners, 2) - 2;
    }

    std::array<size_t, 3> corners_of(size_t i) const {
        if (mode == kTriangles) return {3 * i, 3 * i + 1, 3 * i + 2};
        if (mode == kFan) return {i + 1, i + 2, 0};
        return {i, i + 1 + i % 2, i + 2 - i % 2};
    }

    int mode;
    size_t vertex_count = 0, triangle_count = 0;
    const Accessor* indices = nullptr;
};

/// A primitive as plain arrays.
struct Geometry {
    std::shared_ptr<std::vector<uint32_t>> elements = std::make_shared<std::vector<uint32_t>>();
    std::vector<uint32_t> indices;
    std::vector<float> positions, normals, uvs, colors, lightmap_uvs;
    uint32_t material = 0;
};

class SceneReader {
public:
    SceneReader(ModelFile& file, Model& model)
        : file_(file), gltf_(*file.gltf), model_(model), uv_sources_(read_materials(gltf_, file.report, model)) {}

    void read() {
        const std::vector<uint32_t> drawing_nodes = place_nodes();
        // Counting first makes the refusal quick when a few nodes multiply a mesh past the limit.
        std::vector<size_t> triangle_counts, primitive_counts;
        for (const Json& mesh : gltf_.meshes) {
            triangle_counts.push_back(0), primitive_counts.push_back(0);
            for (const Json primitive : mesh["primitives"].items()) {
                triangle_counts.back() += Topology(gltf_, primitive).triangle_count;
                ++primitive_counts.back();
            }
        }
        size_t total = 0;
        for (const uint32_t node : drawing_nodes) {
            const uint32_t mesh = gltf_.meshes.index(gltf_.nodes[node]["mesh"]);
            total += std::max(triangle_counts[mesh], primitive_counts[mesh]) * instance_count(gltf_.nodes[node]);
            naming(gltf_.nodes[node], [&] { check_triangle_count(total); });
        }
        for (const uint32_t node : drawing_nodes)
            if (triangle_counts[gltf_.meshes.index(gltf_.nodes[node]["mesh"])] > 0) draw(node);
        if (model_.triangles.empty())
            io::refuse(GLOAM_BAD_FILE, gltf_.path() + ": there is nothing to bake: the scene has no triangles");
    }

private:
    /// Runs a call on the model, and gives any error of it a place in the file.
    template <class Call>
    static void naming(const Json& json, Call&& call) {
        try {
            call();
        } catch (const Error& error) {
            json.place().refuse(error.status() == GLOAM_BAD_ARGUMENT ? GLOAM_BAD_FILE : error.status(), error.what());
        }
    }

    std::vector<uint32_t> roots() const {
        const List scenes(gltf_.root(), "scenes");
        std::vector<uint32_t> roots;
        if (!scenes.empty()) {
            const Json& scene = gltf_.root()["scene"] ? scenes.item(gltf_.root()["scene"]) : scenes[0];
            for (const Json node : scene["nodes"].items()) roots.push_back(gltf_.nodes.index(node));
            return roots;
        }
        std::vector<bool> is_child(gltf_.nodes.size());
        for (const Json& node : gltf_.nodes)
            for (const Json child : node["children"].items()) is_child[gltf_.nodes.index(child)] = true;
        for (uint32_t node = 0; node < is_child.size(); ++node)
            if (!is_child[node]) roots.push_back(node);
        return roots;
    }

    /// Finds the scene's nodes in the world, and returns those that have a mesh.
    std::vector<uint32_t> place_nodes() {
        worlds_.resize(gltf_.nodes.size());
        std::vector<bool> placed(gltf_.nodes.size());
        std::vector<uint32_t> pending = roots(), drawing_nodes;
        for (size_t i = 0; i < pending.size(); ++i) {
            const uint32_t index = pending[i];
            const Json& node = gltf_.nodes[index];
            if (placed[index]) node.place().fail("node ", index, " has two parents, or is its own ancestor");
            placed[index] = true;
            worlds_[index] = worlds_[index] * local_transform(node);
            for (const Json child : node["children"].items()) {
                pending.push_back(gltf_.nodes.index(child));
                worlds_[pending.back()] = worlds_[index];
            }
            if (node["mesh"]) drawing_nodes.push_back(index);
        }
        return drawing_nodes;
    }

    size_t instance_count(const Json& node) const {
        const Json::Range attributes = instance_attributes(node).members();
        if (attributes.empty()) return 1;
        const size_t count = gltf_.accessor(*attributes.begin()).count;
        for (const Json attribute : attributes) check_count(attribute, count);
        return count;
    }

    void check_count(const Json& attribute, size_t count) const {
        if (gltf_.accessor(attribute).count != count)
            attribute.place().fail(io::in_quotes(attribute.key()), " has ", gltf_.accessor(attribute).count,
                                   " elements, where ", count, " are needed");
    }

    /// A skinned mesh ignores its node. It is baked in its bind pose, which its first joint places.
    Transform world_of(uint32_t node) const {
        if (!gltf_.nodes[node]["skin"]) return worlds_[node];
        const Json& skin = gltf_.skins.item(gltf_.nodes[node]["skin"]);
        if (skin["joints"].items().empty()) skin["joints"].reject("a list of nodes");
        Transform inverse_bind;
        if (skin["inverseBindMatrices"]) {
            const Accessor& matrices = gltf_.accessor(skin["inverseBindMatrices"], 16, 16);
            for (size_t i = 0; i < 16 && matrices.count > 0; ++i) inverse_bind.m[i] = matrices.value(0, i);
        }
        return worlds_[gltf_.nodes.index(*skin["joints"].items().begin())] * inverse_bind;
    }

    void draw(uint32_t index) {
        const Json& node = gltf_.nodes[index];
        const uint32_t mesh = gltf_.meshes.index(node["mesh"]);
        const auto [entry, is_new] = geometries_.try_emplace(mesh);
        if (is_new)
            for (const Json primitive : gltf_.meshes[mesh]["primitives"].items())
                entry->second.push_back(unpack(primitive));

        const bool instanced = !instance_attributes(node).members().empty();
        for (uint32_t instance = 0, count = uint32_t(instance_count(node)); instance < count; ++instance) {
            const Transform world = world_of(index) * Trs::of_instance(gltf_, node, instance).transform();
            Drawing& drawing = file_.drawings.emplace_back(Drawing{index, mesh, instanced ? instance : kNone, {}});
            for (const Geometry& geometry : entry->second) {
                drawing.model_meshes.push_back(geometry.indices.empty() ? kNone : uint32_t(model_.meshes.size()));
                if (!geometry.indices.empty()) naming(gltf_.meshes[mesh], [&] { add(geometry, world); });
            }
        }
    }

    void add(const Geometry& geometry, const Transform& world) {
        const auto or_null = [](const std::vector<float>& values) { return values.empty() ? nullptr : values.data(); };
        gloam_bake_mesh mesh = gloam_bake_mesh_defaults();
        mesh.material = geometry.material;
        mesh.vertex_count = geometry.elements->size();
        mesh.positions = geometry.positions.data();
        mesh.normals = or_null(geometry.normals);
        mesh.uvs = or_null(geometry.uvs);
        mesh.colors = or_null(geometry.colors);
        mesh.lightmap_uvs = or_null(geometry.lightmap_uvs);
        mesh.triangle_count = geometry.indices.size() / 3;
        mesh.indices = geometry.indices.data();
        std::ranges::copy(world.m, mesh.transform);
        model_.add(mesh);
        file_.elements.push_back(geometry.elements);
    }

    static void unpack_indices(const Json& primitive, const Topology& topology, Geometry& geometry) {
        geometry.indices.reserve(3 * topology.triangle_count);
        for (size_t i = 0; i < topology.triangle_count; ++i) {
            for (const size_t corner : topology.corners_of(i)) {
                const double index = topology.indices ? topology.indices->raw(corner, 0) : double(corner);
                if (!(index >= 0 && index < double(topology.vertex_count)))
                    primitive["indices"].place().fail("index ", corner, " is ", index, ", but there are ",
                                                      topology.vertex_count, " vertices");
                geometry.indices.push_back(uint32_t(index));
            }
        }
        // Primitives may share one large pool of vertices. Each then takes only its own.
        std::vector<uint32_t>& elements = *geometry.elements;
        const auto [least, most] = std::ranges::minmax(geometry.indices);
        if (most - least < geometry.indices.size()) {
            elements.resize(most - least + 1);
            std::iota(elements.begin(), elements.end(), least);
            for (uint32_t& index : geometry.indices) index -= least;
            return;
        }
        elements = geometry.indices;
        std::ranges::sort(elements);
        elements.erase(std::unique(elements.begin(), elements.end()), elements.end());
        for (uint32_t& index : geometry.indices)
            index = uint32_t(std::ranges::lower_bound(elements, index) - elements.begin());
    }

    Geometry unpack(const Json& primitive) const {
        Geometry geometry;
        const Topology topology(gltf_, primitive);
        if (topology.triangle_count == 0) return geometry;
        const Json attributes = primitive["attributes"];
        for (const Json attribute : attributes.members()) check_count(attribute, topology.vertex_count);
        for (const Json target : primitive["targets"].items())
            for (const Json attribute : target.members()) check_count(attribute, topology.vertex_count);
        unpack_indices(primitive, topology, geometry);

        const auto values_of = [&](std::string_view name, size_t components, size_t most_components) {
            std::vector<float> values;
            if (!attributes[name]) return values;
            const Accessor& accessor = gltf_.accessor(attributes[name], components, most_components);
            values.reserve(components * geometry.elements->size());
            for (const uint32_t element : *geometry.elements)
                for (size_t k = 0; k < components; ++k) values.push_back(accessor.value(element, k));
            return values;
        };
        geometry.positions = values_of("POSITION", 3, 3);
        geometry.normals = values_of("NORMAL", 3, 3);
        geometry.colors = values_of("COLOR_0", 3, 4);
        geometry.lightmap_uvs = values_of("TEXCOORD_1", 2, 2);
        if (!primitive["material"]) return geometry;

        const uint32_t material = gltf_.materials.index(primitive["material"]);
        geometry.material = material + 1;
        geometry.uvs = values_of(uv_set_name(uv_sources_[material].set), 2, 2);
        for (size_t i = 0; i < geometry.uvs.size(); i += 2) {
            const Float2 uv = uv_sources_[material].apply({geometry.uvs[i], geometry.uvs[i + 1]});
            geometry.uvs[i] = uv.x, geometry.uvs[i + 1] = uv.y;
        }
        return geometry;
    }

    ModelFile& file_;
    const Gltf& gltf_;
    Model& model_;
    std::vector<UvSource> uv_sources_;
    std::vector<Transform> worlds_;
    std::map<uint32_t, std::vector<Geometry>> geometries_;
};

}  // namespace

Trs Trs::of_instance(const Gltf& gltf, const Json& node, size_t instance) {
    Trs trs;
    const auto read = [&](std::string_view name, auto& values) {
        const Json attribute = instance_attributes(node)[name];
        for (size_t k = 0; k < values.size() && attribute; ++k)
            values[k] = gltf.accessor(attribute, values.size(), values.size()).value(instance, k);
    };
    read("TRANSLATION", trs.translation);
    read("ROTATION", trs.rotation);
    read("SCALE", trs.scale);
    trs.rotation = unit_quaternion(trs.rotation);
    return trs;
}

Transform Trs::transform() const {
    const auto [x, y, z, w] = rotation;
    const std::array<Double3, 4> columns{{{1 - 2 * (y * y + z * z), 2 * (x * y + z * w), 2 * (x * z - y * w)},
                                          {2 * (x * y - z * w), 1 - 2 * (x * x + z * z), 2 * (y * z + x * w)},
                                          {2 * (x * z + y * w), 2 * (y * z - x * w), 1 - 2 * (x * x + y * y)},
                                          translation}};
    Transform out;
    for (size_t column = 0; column < 4; ++column)
        for (size_t row = 0; row < 3; ++row)
            out.m[4 * column + row] = columns[column][row] * (column < 3 ? scale[column] : 1);
    return out;
}

ModelFile::ModelFile(const std::string& path, Model& model) {
    report.inputs.push_back(path);
    const std::string extension = io::extension_of(path);
    if (extension != ".obj" && extension != ".gltf" && extension != ".glb")
        io::refuse(GLOAM_BAD_FILE, path + ": the baker reads .gltf, .glb and .obj files");
    gltf = extension == ".obj" ? gltf_from_obj(path, report) : Gltf::read(path, report);
    SceneReader(*this, model).read();
}

}  // namespace gloam::bake
