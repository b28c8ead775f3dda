// tinyobjloader is not used because it reads a malformed number as zero, and cannot say on which line.
#include "bake/files/obj.h"

#include <unordered_map>
#include <utility>

#include "bake/files/mtl.h"
#include "bake/files/polygon.h"
#include "bake/files/statements.h"
#include "bake/vertex_table.h"

namespace gloam::bake {
namespace {

struct Corner {
    uint32_t position = kNone, uv = kNone, normal = kNone;
    friend bool operator==(const Corner&, const Corner&) = default;
};

/// What becomes one primitive: all its corners have the same attributes.
struct BatchKey {
    std::string material;
    int mode;
    bool has_uvs, has_normals;
    friend auto operator<=>(const BatchKey&, const BatchKey&) = default;
};

struct Object {
    std::string name;
    std::map<BatchKey, std::vector<Corner>> batches;
};

class ObjReader {
public:
    ObjReader(const std::string& path, Report& report)
        : source_(io::Source::read(path)), line_(source_), report_(report), materials_(path, binary_, report) {}

    std::unique_ptr<Gltf> read() && {
        for (std::string_view keyword; !(keyword = line_.next()).empty();) read_statement(keyword);
        if (triangle_count_ == 0)
            io::refuse(GLOAM_BAD_FILE, source_.path + ": there is nothing to bake: the file has no faces");
        source_.text = {};

        VertexTable<Corner> vertices(positions_.size());
        std::vector<std::string> meshes, nodes;
        std::vector<size_t> roots;
        for (Object& object : objects_) {
            std::vector<std::string> primitives;
            for (auto& [key, corners] : object.batches)
                append(primitives, primitive_of(key, std::exchange(corners, {}), vertices));
            if (primitives.empty()) continue;
            JsonObject named;
            if (!object.name.empty()) named.set_string("name", io::printable(object.name));
            const size_t mesh = append(meshes, JsonObject(named).set_array("primitives", primitives));
            if (origin_ != Double3{}) named.set_array("translation", origin_);
            roots.push_back(append(nodes, named.set("mesh", mesh)));
        }
        JsonObject root;
        root.set("asset", JsonObject().set_string("version", "2.0").set_string("generator", "gloam")).set("scene", 0);
        root.set_array("scenes", std::array{JsonObject().set_array("nodes", roots).text()})
            .set_array("nodes", nodes)
            .set_array("meshes", meshes);
        materials_.finish(root);
        std::string buffer = std::move(binary_).finish(root);
        return std::make_unique<Gltf>(io::Source{source_.path, root.text()}, std::move(buffer), report_);
    }

private:
    void read_statement(std::string_view keyword) {
        if (keyword == "v") {
            read_position();
        } else if (keyword == "vt") {
            const auto u = float(line_.number());
            uvs_.push_back({u, 1 - float(line_.number(0))});
        } else if (keyword == "vn") {
            normals_.push_back(relative(read_triple(), {}));
        } else if (keyword == "f") {
            read_face();
        } else if (keyword == "l" || keyword == "p") {
            read_marks(keyword == "l" ? kLines : kPoints);
        } else if (keyword == "o" || keyword == "g") {
            const auto [entry, is_new] = object_numbers_.try_emplace(std::string(line_.rest()), objects_.size());
            if (is_new) objects_.push_back({entry->first, {}});
            object_ = entry->second;
        } else if (keyword == "usemtl") {
            material_ = line_.rest();
        } else if (keyword == "mtllib") {
            materials_.read(line_.rest());
        } else if (keyword == "s") {
            const std::string_view group = line_.word();
            smoothing_group_ = group == "on" ? 1 : uint32_t(std::clamp(io::parse_number(group).value_or(0), 0.0, 4e9));
        } else {
            report_.warn(io::joined(source_.path, ": lines that start with ", io::in_quotes(keyword), " are ignored"));
        }
    }

    Double3 read_triple() {
        Double3 triple{};
        for (double& value : triple) {
            value = line_.number();
            if (std::abs(value) > GLOAM_MAX_COORDINATE)
                line_.place().refuse(GLOAM_OVER_LIMIT, io::joined(value, " is past the limit of 1e9"));
        }
        return triple;
    }

    static Float3 relative(const Double3& point, const Double3& origin) {
        return {float(point[0] - origin[0]), float(point[1] - origin[1]), float(point[2] - origin[2])};
    }

    /// One more number is a weight, which only curves use. Three more are a colour.
    void read_position() {
        const Double3 position = read_triple();
        // Survey coordinates are too large for floats to keep their detail, so the nodes take on the large part.
        constexpr double kFar = 65536;
        for (size_t k = 0; k < 3 && positions_.empty(); ++k)
            origin_[k] = std::abs(position[k]) > kFar ? std::round(position[k]) : 0;
        positions_.push_back(relative(position, origin_));
        const double red = line_.number(0);
        if (line_.peek().empty()) return;
        const double green = line_.number(), blue = line_.number();
        const double full = std::max({red, green, blue}) > 1.5 ? 255 : 1;
        const auto share = [&](double value) { return float(std::clamp(value / full, 0.0, 1.0)); };
        colors_.resize(positions_.size(), {1, 1, 1});
        colors_.back() = {share(red), share(green), share(blue)};
    }

    /// Takes one index off the front of "v/vt/vn". Negative ones count back from the latest.
    uint32_t take_index(std::string_view& word, size_t count, std::string_view kind) const {
        const std::string_view digits = word.substr(0, word.find('/'));
        word.remove_prefix(std::min(digits.size() + 1, word.size()));
        if (digits.empty() && kind != "v") return kNone;
        int64_t number = 0;
        const char* end = std::to_address(digits.end());
        if (std::from_chars(std::to_address(digits.begin()), end, number).ptr != end || number == 0)
            line_.place().fail(io::in_quotes(digits), " is not an index: those are whole numbers that start from 1");
        const int64_t index = number < 0 ? int64_t(count) + number : number - 1;
        if (index >= 0 && index < int64_t(count)) return uint32_t(index);
        line_.place().fail("index ", number, " is out of range: there are ", count, " \"", kind,
                           "\" lines before this");
    }

    void read_corners() {
        corners_.clear();
        for (std::string_view word; !(word = line_.word()).empty();) {
            Corner& corner = corners_.emplace_back();
            corner.position = take_index(word, positions_.size(), "v");
            corner.uv = take_index(word, uvs_.size(), "vt");
            corner.normal = take_index(word, normals_.size(), "vn");
        }
    }

    void read_marks(int mode) {
        read_corners();
        for (size_t i = mode == kLines ? 1 : 0; i < corners_.size(); ++i) {
            std::vector<Corner>& batch = objects_[object_].batches[{material_, mode, false, false}];
            if (mode == kLines) batch.push_back({corners_[i - 1].position});
            batch.push_back({corners_[i].position});
        }
    }

    void read_face() {
        read_corners();
        if (corners_.size() < 3) line_.place().fail("a face needs 3 corners or more, but has ", corners_.size());
        outline_.clear();
        for (const Corner& corner : corners_) outline_.push_back(positions_[corner.position]);
        if (!triangulate(outline_, triangles_))
            line_.place().refuse(GLOAM_OVER_LIMIT,
                                 io::joined("a concave face is past the limit of ", kMostConcaveCorners, " corners"));
        triangle_count_ += triangles_.size();
        if (triangle_count_ > GLOAM_BAKE_MAX_TRIANGLES)
            line_.place().refuse(GLOAM_OVER_LIMIT,
                                 io::joined("the model is past the limit of ", GLOAM_BAKE_MAX_TRIANGLES, " triangles"));

        const bool has_uvs = std::ranges::all_of(corners_, [](const Corner& corner) { return corner.uv != kNone; });
        const bool has_normals = std::ranges::all_of(corners_, [&](const Corner& corner) {
            return corner.normal != kNone && length(normals_[corner.normal]) > 1e-10F;
        });
        const Float3 face_normal = has_normals ? Float3{} : area_normal(outline_);
        for (Corner& corner : corners_) {
            if (!has_uvs) corner.uv = kNone;
            if (!has_normals) corner.normal = smoothing_group_ == 0 ? kNone : smooth(corner.position, face_normal);
        }
        std::vector<Corner>& batch =
            objects_[object_].batches[{material_, kTriangles, has_uvs, corners_[0].normal != kNone}];
        for (const Triangle& triangle : triangles_)
            for (const uint32_t k : triangle) batch.push_back(corners_[k]);
    }

    /// Faces of one smoothing group that have no normals share one at each vertex. Its number has the top bit set.
    static constexpr uint32_t kSmoothed = 1U << 31;
    uint32_t smooth(uint32_t position, Float3 face_normal) {
        const auto [entry, is_new] =
            smoothed_numbers_.try_emplace(uint64_t{smoothing_group_} << 32 | position, smoothed_.size());
        if (is_new) smoothed_.emplace_back();
        smoothed_[entry->second] = smoothed_[entry->second] + face_normal;
        return kSmoothed | entry->second;
    }

    Float3 unit_normal(uint32_t number) const {
        const Float3 normal = number & kSmoothed ? smoothed_[number ^ kSmoothed] : normals_[number];
        return largest_magnitude(normal) > 1e-30F ? normalized(normal * (1 / largest_magnitude(normal)))
                                                  : Float3{0, 1, 0};
    }

    JsonObject primitive_of(const BatchKey& key, const std::vector<Corner>& batch, VertexTable<Corner>& vertices) {
        vertices.clear();
        std::vector<uint32_t> indices(batch.size());
        std::ranges::transform(batch, indices.begin(),
                               [&](Corner corner) { return vertices.number(corner.position, corner); });
        const std::vector<Corner>& corners = vertices.attributes;
        JsonObject attributes, primitive;
        const auto add = [&](std::string_view name, auto&& value_of) {
            std::vector<decltype(value_of(Corner()))> values(corners.size());
            std::ranges::transform(corners, values.begin(), value_of);
            attributes.set(
                name, binary_.add_attribute(bytes_of(values), sizeof values[0] / sizeof(float), name == "POSITION"));
        };
        add("POSITION", [&](Corner corner) { return positions_[corner.position]; });
        if (key.has_normals) add("NORMAL", [&](Corner corner) { return unit_normal(corner.normal); });
        if (key.has_uvs) add("TEXCOORD_0", [&](Corner corner) { return uvs_[corner.uv]; });
        if (!colors_.empty())
            add("COLOR_0", [&](Corner corner) {
                return corner.position < colors_.size() ? colors_[corner.position] : Float3{1, 1, 1};
            });
        primitive.set("attributes", attributes)
            .set("indices", binary_.add_indices(indices, corners.size()))
            .set("mode", key.mode);
        if (!key.material.empty()) primitive.set("material", materials_.index(key.material, key.has_uvs));
        return primitive;
    }

    io::Source source_;
    Statements line_;
    Report& report_;
    BinaryBuilder binary_;
    MaterialLibrary materials_;

    Double3 origin_{};
    std::vector<Float3> positions_, colors_, normals_, smoothed_;
    std::vector<Float2> uvs_;
    std::unordered_map<uint64_t, uint32_t> smoothed_numbers_;
    std::vector<Object> objects_{1};
    std::map<std::string, size_t> object_numbers_;
    size_t triangle_count_ = 0;

    // What the latest statements chose.
    size_t object_ = 0;
    std::string material_;
    uint32_t smoothing_group_ = 0;

    // Scratch.
    std::vector<Corner> corners_;
    std::vector<Float3> outline_;
    std::vector<Triangle> triangles_;
};

}  // namespace

std::unique_ptr<Gltf> gltf_from_obj(const std::string& path, Report& report) { return ObjReader(path, report).read(); }

}  // namespace gloam::bake
