#include "glb.h"

#include <stb_image.h>
#include <stb_image_write.h>

#include <cstring>
#include <fstream>
#include <nlohmann/json.hpp>
#include <sstream>

namespace gloam::testing {
namespace {

void require(bool holds, const std::string& rule) {
    if (!holds) throw std::runtime_error("broken output: " + rule);
}

template <class Value>
Value load(const std::string& bytes, size_t offset) {
    require(offset + sizeof(Value) <= bytes.size(), "data runs past its end");
    Value value{};
    std::memcpy(&value, &bytes[offset], sizeof value);
    return value;
}

struct Decoded {
    explicit Decoded(const std::string& bytes)
        : pixels(stbi_load_from_memory(reinterpret_cast<const uint8_t*>(bytes.data()), int(bytes.size()), &width,
                                       &height, nullptr, 4),
                 stbi_image_free) {
        require(pixels != nullptr, "an image cannot be decoded");
    }

    int width = 0, height = 0;
    std::unique_ptr<uint8_t, void (*)(void*)> pixels;
};

}  // namespace

std::string read_file(const std::filesystem::path& path) {
    std::ostringstream content;
    content << std::ifstream(path, std::ios::binary).rdbuf();
    return content.str();
}

Folder::Folder() {
    std::string name = (std::filesystem::temp_directory_path() / "gloam-bake-XXXXXX").string();
    path_ = mkdtemp(name.data());
}

Folder::~Folder() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

std::string Folder::write(const std::string& name, std::string_view content) const {
    std::ofstream(path_ / name, std::ios::binary) << content;
    return *this / name;
}

std::vector<std::string> Folder::names() const {
    std::vector<std::string> names;
    for (const auto& entry : std::filesystem::directory_iterator(path_))
        names.push_back(entry.path().filename().string());
    std::ranges::sort(names);
    return names;
}

struct Glb::Content {
    Decoded map;
    std::unique_ptr<nlohmann::ordered_json> json;
    std::string binary;

    const nlohmann::ordered_json* find(const std::string& text) const {
        const nlohmann::ordered_json::json_pointer pointer(text);
        return text.find("//") == text.npos && !text.ends_with('/') && json->contains(pointer) ? &json->at(pointer)
                                                                                               : nullptr;
    }
    size_t number(const std::string& pointer) const { return find(pointer) ? find(pointer)->get<size_t>() : 0; }
};

Glb::Glb(const std::string& path)
    : content_(new Content{Decoded(read_file(std::filesystem::path(path).replace_extension(".png"))), {}, {}}) {
    const std::string bytes = read_file(path);
    const size_t json_size = load<uint32_t>(bytes, 12);
    require(bytes.starts_with("glTF") && load<uint32_t>(bytes, 8) == bytes.size() && json_size % 4 == 0, "the header");
    content_->json =
        std::make_unique<nlohmann::ordered_json>(nlohmann::ordered_json::parse(bytes.substr(20, json_size)));
    content_->binary = bytes.substr(28 + json_size);
    require(count("/buffers") == 1 && content_->number("/buffers/0/byteLength") == content_->binary.size(),
            "the buffer");
}

Glb::~Glb() = default;

std::string Glb::text(const std::string& pointer) const {
    return content_->find(pointer) ? content_->find(pointer)->dump() : "";
}

size_t Glb::count(const std::string& pointer) const {
    return content_->find(pointer) ? content_->find(pointer)->size() : 0;
}

std::string Glb::view_bytes(const std::string& holder) const {
    const std::string view = follow(holder + "/bufferView", "bufferViews");
    return content_->binary.substr(content_->number(view + "/byteOffset"), content_->number(view + "/byteLength"));
}

std::vector<float> Glb::values(const std::string& pointer) const {
    const std::string accessor = follow(pointer, "accessors"), bytes = view_bytes(accessor),
                      shape = text(accessor + "/type");
    require(!shape.empty(), "no accessor at " + pointer);
    const size_t type = content_->number(accessor + "/componentType"), size = type > 5123 ? 4 : type > 5121 ? 2 : 1;
    const size_t components = shape == "\"SCALAR\"" ? 1 : shape[4] - '0';
    const size_t stride =
        std::max(components * size, content_->number(follow(accessor + "/bufferView", "bufferViews") + "/byteStride"));
    require(components == 1 || stride % 4 == 0, "vertices must be aligned");
    std::vector<float> values;
    for (size_t i = 0; i < components * content_->number(accessor + "/count"); ++i) {
        const size_t at = content_->number(accessor + "/byteOffset") + i / components * stride + i % components * size;
        if (type == 5126)
            values.push_back(load<float>(bytes, at));
        else
            values.push_back(float(size == 4   ? load<uint32_t>(bytes, at)
                                   : size == 2 ? load<uint16_t>(bytes, at)
                                               : load<uint8_t>(bytes, at)));
    }
    return values;
}

std::vector<float> Glb::corners(const std::string& primitive, const std::string& attribute) const {
    const std::vector<float> all = values(primitive + attribute);
    const size_t vertices = values(primitive + "/attributes/POSITION").size() / 3, components = all.size() / vertices;
    std::vector<float> corners;
    for (const float index : values(primitive + "/indices"))
        for (size_t k = 0; k < components; ++k) corners.push_back(all.at(size_t(index) * components + k));
    return corners;
}

Light Glb::light(const std::string& primitive, size_t triangle, bake::Barycentric at) const {
    const std::vector<float> uvs = corners(primitive, "/attributes/TEXCOORD_1");
    const auto uv = [&](size_t k) { return Float2{uvs.at(6 * triangle + 2 * k), uvs.at(6 * triangle + 2 * k + 1)}; };
    const Decoded& map = content_->map;
    return read_map(gloam_image_packed(map.pixels.get(), map.width, map.height, GLOAM_FORMAT_RGBA8),
                    at.blend(uv(0), uv(1), uv(2)));
}

bool Glb::shows_sky(const std::string& primitive) const {
    const std::string occlusion = follow(primitive + "/material", "materials") + "/occlusionTexture";
    const Decoded image(view_bytes(follow(follow(occlusion + "/index", "textures") + "/source", "images")));
    const Decoded& map = content_->map;
    bool same = text(occlusion + "/texCoord") == "1" && image.width == map.width && image.height == map.height;
    for (size_t i = 0; same && i < size_t(map.width) * map.height; ++i)
        same = image.pixels.get()[4 * i] == map.pixels.get()[4 * i + 1];
    return same;
}

std::string png_of(const std::vector<uint8_t>& rgba, int width, int height) {
    std::string file;
    const auto append = [](void* text, void* bytes, int size) {
        static_cast<std::string*>(text)->append(static_cast<char*>(bytes), size);
    };
    stbi_write_png_to_func(append, &file, width, height, 4, rgba.data(), 0);
    return file;
}

}  // namespace gloam::testing
