#include "bake/files/mtl.h"

#include <filesystem>

#include "bake/files/images.h"
#include "bake/files/statements.h"

namespace gloam::bake {
namespace {

bool exists(const std::string& holder, std::string_view reference) {
    std::error_code error;
    return std::filesystem::exists(io::resolve_path(holder, reference), error);
}

/// The file that a `map_` statement names after its options.
std::string map_file(Statements& line, const std::string& mtl_path) {
    while (line.peek().starts_with('-')) {
        line.word(), line.word();
        while (io::parse_number(line.peek())) line.word();
    }
    std::string_view name = line.rest();
    if (name.size() > 1 && name.starts_with('"') && name.ends_with('"')) name = name.substr(1, name.size() - 2);
    // Exporters often write the path on the artist's machine, and the file then travels beside the MTL.
    const std::string_view last_part = name.substr(name.find_last_of("/\\") + 1);
    return std::string(!exists(mtl_path, name) && exists(mtl_path, last_part) ? last_part : name);
}

Double3 read_color(Statements& line) {
    if (line.peek() == "spectral" || line.peek() == "xyz") return {1, 1, 1};
    const double red = line.number(), green = line.number(red), blue = line.number(green);
    return {std::clamp(red, 0.0, 1.0), std::clamp(green, 0.0, 1.0), std::clamp(blue, 0.0, 1.0)};
}

bool has_holes(const Bitmap& bitmap) {
    return std::ranges::any_of(bitmap.pixels, [](Rgba8 pixel) { return pixel[3] < 128; });
}

/// Takes alpha from a mask: from its own alpha if it has holes, else from its grey.
void apply_mask(Bitmap& color, Bitmap mask) {
    if (color.pixels.empty())
        color = {mask.width, mask.height, std::vector(mask.pixels.size(), Rgba8{255, 255, 255, 255})};
    const size_t channel = has_holes(mask) ? 3 : 1;
    for (size_t y = 0; y < size_t(color.height); ++y)
        for (size_t x = 0; x < size_t(color.width); ++x)
            color.pixels[y * color.width + x][3] =
                mask.pixels[y * mask.height / color.height * mask.width + x * mask.width / color.width][channel];
}

}  // namespace

void MaterialLibrary::read(std::string_view names) {
    // The line may be one name with spaces in it, or several names.
    const size_t first_end = io::folded(names).find(".mtl ");
    if (first_end < names.size() && !exists(obj_path_, names)) {
        for (size_t end = 0; !names.empty(); names = io::trimmed(names.substr(end))) {
            end = std::min(names.find(' '), names.size());
            read(names.substr(0, end));
        }
    } else if (!report_.read_optional(obj_path_, names, "its materials are left out").empty()) {
        read_file(report_.inputs.back());
    }
}

void MaterialLibrary::read_file(const std::string& path) {
    const io::Source source = io::Source::read(path);
    Statements line(source);
    Definition unnamed;
    Definition* current = &unnamed;
    bool has_dissolve = false;
    for (std::string keyword; !(keyword = io::folded(line.next())).empty();) {
        if (keyword == "newmtl") {
            current = &(definitions_[std::string(line.rest())] = {});
            current->file = source.path;
            has_dissolve = false;
        } else if (keyword == "kd") {
            std::ranges::copy(read_color(line), current->color.begin());
        } else if (keyword == "ke") {
            current->glow = read_color(line);
        } else if (keyword == "d") {
            if (line.peek() == "-halo") line.word();
            current->color[3] = std::clamp(line.number(), 0.0, 1.0);
            has_dissolve = true;
        } else if (keyword == "tr" && !has_dissolve) {
            // Exporters disagree on which way Tr runs, but none means a material to be invisible.
            const double transparency = line.number();
            current->color[3] = transparency > 0 && transparency < 1 ? 1 - transparency : 1;
        } else if (keyword == "map_kd" || keyword == "map_d") {
            (keyword == "map_d" ? current->alpha_map : current->color_map) = map_file(line, source.path);
        }
    }
}

MaterialLibrary::Image MaterialLibrary::add_texture(const Definition& definition) {
    const auto load = [&](const std::string& name, std::string& bytes) {
        if (!name.empty()) bytes = report_.read_optional(definition.file, name, "the texture is left out");
        return media_type(bytes) == "image/jpeg" && definition.alpha_map.empty() ? Bitmap()
                                                                                 : decode_or_warn(bytes, name, report_);
    };
    std::string bytes, mask_bytes;
    Bitmap color = load(definition.color_map, bytes), mask = load(definition.alpha_map, mask_bytes);
    // A map_d that repeats the colour map means its alpha, which is there already.
    const bool masked = !mask.pixels.empty() && definition.alpha_map != definition.color_map;
    if (masked) apply_mask(color, std::move(mask));
    const bool usable_as_is =
        !masked && (media_type(bytes) == "image/jpeg" || (media_type(bytes) == "image/png" && !color.pixels.empty()));
    if (!usable_as_is && color.pixels.empty()) return {};
    if (!usable_as_is) bytes = encode_png(bytes_of(color.pixels), color.width, color.height);

    JsonObject image;
    image.set_string("mimeType", media_type(bytes));
    image.set("bufferView", binary_.add_view(std::move(bytes)));
    return {append(textures_, JsonObject().set("source", append(images_, image))), has_holes(color)};
}

size_t MaterialLibrary::index(const std::string& name, bool with_texture) {
    const auto [entry, is_new] = indices_.try_emplace({name, with_texture});
    if (!is_new) return entry->second;
    if (!definitions_.contains(name))
        report_.warn(io::joined(obj_path_, ": no MTL file defines ", io::in_quotes(name), ", so it is left white"));
    const Definition& definition = definitions_[name];
    Image image;
    if (with_texture) {
        const auto [added, is_first] =
            added_images_.try_emplace({definition.file, definition.color_map, definition.alpha_map});
        image = is_first ? added->second = add_texture(definition) : added->second;
    }

    JsonObject material, surface;
    std::array<double, 4> color = definition.color;
    // Most exporters mean map_Kd to replace Kd, and leave that grey or black.
    if (image.texture != kNone && !definition.color_map.empty()) color = {1, 1, 1, color[3]};
    surface.set_array("baseColorFactor", color).set("metallicFactor", 0);
    if (image.texture != kNone) surface.set("baseColorTexture", JsonObject().set("index", image.texture));
    material.set_string("name", io::printable(name)).set("pbrMetallicRoughness", surface);
    if (definition.glow != Double3{}) material.set_array("emissiveFactor", definition.glow);
    if (color[3] < 1 || image.has_holes)
        material.set_string("alphaMode", color[3] < 1 ? "BLEND" : "MASK").set("doubleSided", "true");
    return entry->second = append(materials_, material);
}

void MaterialLibrary::finish(JsonObject& root) const {
    root.set_array("materials", materials_).set_array("textures", textures_).set_array("images", images_);
}

}  // namespace gloam::bake
