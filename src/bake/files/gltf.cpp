#include "bake/files/gltf.h"

#include <bit>
#include <cstring>

#include "io/map/encoding.h"
#include "scene/error.h"

namespace gloam::bake {
namespace {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are read and written as they lie in memory");

template <class Value>
Value load(std::string_view bytes, size_t offset) {
    Value value{};
    std::memcpy(&value, bytes.data() + offset, sizeof value);
    return value;
}

size_t byte_count(const Json& value) { return value.integer(0, GLOAM_MAX_FILE_BYTES); }
size_t byte_offset(const Json& holder) { return holder["byteOffset"] ? byte_count(holder["byteOffset"]) : 0; }

void read_component_type(const Json& holder, Accessor& accessor) {
    const Json type = holder["componentType"];
    accessor.type = int(type.integer(kByte, kFloat));
    if (accessor.type == kUnsignedInt - 1) type.reject("one of glTF's component types");
    accessor.component_size = accessor.type >= kUnsignedInt ? 4 : accessor.type >= kShort ? 2 : 1;
}

size_t component_count(const Json& type) {
    constexpr std::array<std::pair<std::string_view, size_t>, 5> kTypes{
        {{"SCALAR", 1}, {"VEC2", 2}, {"VEC3", 3}, {"VEC4", 4}, {"MAT4", 16}}};
    for (const auto& [name, count] : kTypes)
        if (type.text() == name) return count;
    type.reject("SCALAR, VEC2, VEC3, VEC4 or MAT4");
}

/// A % that starts no escape stands for itself, as exporters that do not escape intend.
std::string percent_decoded(std::string_view uri) {
    std::string path;
    for (size_t i = 0; i < uri.size(); ++i) {
        uint8_t byte = 0;
        const char* digits = uri.data() + i + 1;
        const bool escape =
            uri[i] == '%' && i + 2 < uri.size() && std::from_chars(digits, digits + 2, byte, 16).ptr == digits + 2;
        path += escape ? char(byte) : uri[i];
        i += escape ? 2 : 0;
    }
    return path;
}

bool is_data_uri(const Json& uri) { return uri.text().starts_with("data:"); }

std::string data_of(const Json& uri) {
    constexpr std::string_view kMarker = ";base64,";
    const size_t marker = uri.text().find(kMarker);
    if (marker == std::string_view::npos) uri.reject("base64 data or the name of a file");
    return io::decode_base64(uri.text().substr(marker + kMarker.size()), uri.place());
}

}  // namespace

double Accessor::raw(size_t index, size_t component) const {
    const size_t offset = index * stride + component * component_size;
    switch (type) {
        case kByte: return load<int8_t>(bytes, offset);
        case kUnsignedByte: return load<uint8_t>(bytes, offset);
        case kShort: return load<int16_t>(bytes, offset);
        case kUnsignedShort: return load<uint16_t>(bytes, offset);
        case kUnsignedInt: return load<uint32_t>(bytes, offset);
        default: return load<float>(bytes, offset);
    }
}

float Accessor::value(size_t index, size_t component) const {
    if (!normalized || type > kUnsignedShort) return float(raw(index, component));
    constexpr std::array<double, 4> kLargest{127, 255, 32767, 65535};
    return float(std::max(raw(index, component) / kLargest[type - kByte], -1.0));
}

List::List(const Json& root, std::string_view key) : name(key) {
    for (const Json entry : root[key].items()) push_back(entry);
}

uint32_t List::index(const Json& value) const {
    const auto number = size_t(value.integer(0, kNone - 1));
    if (number >= size())
        value.place().fail(io::in_quotes(value.key()), " is ", number, ", but \"", name, "\" has ",
                           io::counted(size(), "item"));
    return uint32_t(number);
}

void Report::warn(const std::string& message) {
    constexpr size_t kMostWarnings = 100;
    const std::string safe = io::printable(message);
    if (warnings.size() < kMostWarnings && std::ranges::find(warnings, safe) == warnings.end())
        warnings.push_back(safe);
}

std::string Report::read_optional(const std::string& holder, std::string_view reference, std::string_view consequence) {
    // Even a file that is missing counts as an input, lest an output take its name and be mistaken for it.
    inputs.push_back(io::resolve_path(holder, reference));
    try {
        return io::read_bytes(inputs.back());
    } catch (const Error& error) {
        warn(io::joined(error.what(), "; ", consequence));
        return {};
    }
}

std::unique_ptr<Gltf> Gltf::read(const std::string& path, Report& report) {
    std::string bytes = io::read_bytes(path);
    if (bytes.size() < 4 || load<uint32_t>(bytes, 0) != kGlbMagic)
        return std::make_unique<Gltf>(io::Source::read(path), "", report);

    const auto refuse = [&](const std::string& cause) { io::refuse(GLOAM_BAD_FILE, path + ": " + cause); };
    constexpr size_t kHeader = 12, kChunkHeader = 8;
    if (bytes.size() < kHeader || load<uint32_t>(bytes, 8) > bytes.size()) refuse("the file is cut short");
    if (load<uint32_t>(bytes, 4) != 2)
        refuse(io::joined("this is GLB version ", load<uint32_t>(bytes, 4), ", and only 2 can be read"));
    const size_t end = load<uint32_t>(bytes, 8);
    std::string json, binary;
    for (size_t offset = kHeader; offset + kChunkHeader <= end;) {
        const size_t size = load<uint32_t>(bytes, offset), start = offset + kChunkHeader;
        if (size > end - start) refuse(io::joined("the chunk at byte ", offset, " runs past the end of the file"));
        const auto kind = load<uint32_t>(bytes, offset + 4);
        if (kind == kJsonChunk || kind == kBinaryChunk)
            (kind == kJsonChunk ? json : binary) = bytes.substr(start, size);
        offset = start + size;
    }
    // Some exporters pad with zeros, where spaces belong.
    json.erase(json.find_last_not_of('\0') + 1);
    if (json.empty()) refuse("the file has no JSON chunk");
    return std::make_unique<Gltf>(io::Source{path, std::move(json)}, std::move(binary), report);
}

Gltf::Gltf(io::Source json, std::string binary, Report& report) : source_(std::move(json)), document_(source_) {
    check_features();
    for (const auto& [list, key] : {std::pair{&accessors, "accessors"},
                                    {&views, "bufferViews"},
                                    {&images, "images"},
                                    {&textures, "textures"},
                                    {&samplers, "samplers"},
                                    {&materials, "materials"},
                                    {&meshes, "meshes"},
                                    {&nodes, "nodes"},
                                    {&skins, "skins"},
                                    {&buffer_list_, "buffers"}})
        *list = List(root(), key);
    load_buffers(std::move(binary), report);
    for (uint32_t view = 0; view < views.size(); ++view) view_bytes(view);
    for (const Json& image : images) {
        const Json uri = image["uri"];
        std::string& file = image_files_.emplace_back();
        if (!uri)
            views.index(image["bufferView"]);
        else if (is_data_uri(uri))
            file = data_of(uri);
        else
            file = report.read_optional(path(), percent_decoded(uri.text()),
                                        "the texture counts as white and is not embedded");
    }
}

void Gltf::check_features() const {
    if (!root().is(Json::Kind::kObject) || !root()["asset"])
        root().place().fail("not a glTF file: it has no \"asset\"");
    const Json version = root()["asset"]["version"];
    if (!version.spelling().starts_with('2')) version.reject("\"2.0\"");
    const auto refuse = [](const Json& name) {
        name.place().refuse(GLOAM_UNSUPPORTED,
                            io::joined(name.text(), " cannot be read: export the model without mesh compression"));
    };
    for (const Json name : root()["extensionsRequired"].items())
        if (name.text() == kDraco) refuse(name);
    for (const Json name : root()["extensionsUsed"].items())
        if (name.text().ends_with("_meshopt_compression")) refuse(name);
}

void Gltf::load_buffers(std::string binary, Report& report) {
    for (const Json& buffer : buffer_list_) {
        const Json uri = buffer["uri"];
        std::string& bytes = buffers_.emplace_back();
        if (!uri)
            bytes.swap(binary);
        else if (is_data_uri(uri))
            bytes = data_of(uri);
        else
            bytes = io::read_bytes(report.inputs.emplace_back(io::resolve_path(path(), percent_decoded(uri.text()))));
        const size_t stated = byte_count(buffer["byteLength"]);
        if (stated > bytes.size())
            buffer["byteLength"].place().fail("the buffer should have ", stated, " bytes, but has ", bytes.size());
        total_bytes_ += bytes.size();
        if (total_bytes_ > size_t{2} * GLOAM_MAX_FILE_BYTES)
            buffer.place().refuse(GLOAM_OVER_LIMIT, "the buffers are past the limit of 2 GiB in all");
    }
}

std::string_view Gltf::view_bytes(uint32_t view) const {
    const Json& json = views[view];
    const std::string_view buffer = buffers_[buffer_list_.index(json["buffer"])];
    const size_t offset = byte_offset(json), size = byte_count(json["byteLength"]);
    if (offset + size > buffer.size()) json.place().fail("the view runs past the end of its buffer");
    return buffer.substr(offset, size);
}

std::string_view Gltf::image_bytes(uint32_t image) const {
    return images[image]["uri"] ? image_files_[image] : view_bytes(views.index(images[image]["bufferView"]));
}

const Accessor& Gltf::accessor(const Json& reference, size_t least, size_t most) const {
    const Json& json = accessors.item(reference);
    const auto [entry, is_new] = read_accessors_.try_emplace(accessors.index(reference));
    Accessor& accessor = entry->second;
    if (is_new) {
        read_component_type(json, accessor);
        accessor.normalized = json["normalized"].flag(false);
        accessor.components = component_count(json["type"]);
        accessor.count = byte_count(json["count"]);
        if (json["bufferView"])
            point_at_view(accessor, json);
        else if (accessor.count > total_bytes_)
            json["count"].place().fail("the count of ", accessor.count, " is not borne out by any data");
        if (!json["bufferView"] || json["sparse"]) apply_sparse(accessor, json["sparse"]);
    }
    if (accessor.components < least || accessor.components > most)
        reference.place().fail(io::in_quotes(reference.key()), " cannot be of type ", json["type"].text());
    return accessor;
}

void Gltf::point_at_view(Accessor& accessor, const Json& holder) const {
    const uint32_t view = views.index(holder["bufferView"]);
    const size_t element_size = accessor.components * accessor.component_size, offset = byte_offset(holder);
    const Json stride = views[view]["byteStride"];
    accessor.stride = stride.number(0) != 0 ? stride.integer(int64_t(element_size), 252) : element_size;
    const size_t needed = accessor.count == 0 ? 0 : (accessor.count - 1) * accessor.stride + element_size;
    if (offset + needed > view_bytes(view).size())
        holder.place().fail("these ", accessor.count, " elements run past the end of buffer view ", view);
    accessor.bytes = view_bytes(view).substr(offset);
}

void Gltf::apply_sparse(Accessor& accessor, const Json& sparse) const {
    const size_t element_size = accessor.components * accessor.component_size;
    std::string dense(accessor.count * element_size, '\0');
    for (size_t i = 0; i < accessor.count && !accessor.bytes.empty(); ++i)
        accessor.element(i).copy(&dense[i * element_size], element_size);
    if (sparse) {
        Accessor places, values = accessor;
        places.components = 1;
        places.count = values.count = byte_count(sparse["count"]);
        read_component_type(sparse["indices"], places);
        point_at_view(places, sparse["indices"]);
        point_at_view(values, sparse["values"]);
        for (size_t i = 0; i < places.count; ++i) {
            const double place = places.raw(i, 0);
            if (!(place >= 0 && place < double(accessor.count)))
                sparse.place().fail("sparse index ", i, " is past the count of ", accessor.count);
            values.element(i).copy(&dense[size_t(place) * element_size], element_size);
        }
    }
    accessor.bytes = accessor.assembled = std::move(dense);
    accessor.stride = element_size;
}

std::string_view media_type(std::string_view bytes) {
    if (bytes.starts_with("\x89PNG")) return "image/png";
    if (bytes.starts_with("\xff\xd8\xff")) return "image/jpeg";
    if (bytes.starts_with("RIFF") && bytes.size() > 12 && bytes.substr(8, 4) == "WEBP") return "image/webp";
    return bytes.starts_with("\xabKTX 20") ? "image/ktx2" : "";
}

}  // namespace gloam::bake
