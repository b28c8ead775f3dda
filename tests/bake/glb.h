// An independent reader of the baker's output, and a folder for tests to write in.
#pragma once

#include <filesystem>
#include <string>

#include "baking.h"

namespace gloam::testing {

std::string read_file(const std::filesystem::path& path);

/// Empty at first, and removed at the end.
class Folder {
public:
    Folder();
    Folder(const Folder&) = delete;
    Folder& operator=(const Folder&) = delete;
    ~Folder();

    std::string operator/(const std::string& name) const { return (path_ / name).string(); }
    /// Returns the file's path.
    std::string write(const std::string& name, std::string_view content) const;
    /// Sorted.
    std::vector<std::string> names() const;

private:
    std::filesystem::path path_;
};

/// Values are named by JSON Pointers, such as "/meshes/0/name". Throws if the file breaks glTF's rules on data.
class Glb {
public:
    explicit Glb(const std::string& path);
    ~Glb();

    /// Compact JSON; empty if there is no such value.
    std::string text(const std::string& pointer) const;
    size_t count(const std::string& pointer) const;
    /// The pointer to the item of `list` whose index is at `pointer`.
    std::string follow(const std::string& pointer, const std::string& list) const {
        return "/" + list + "/" + text(pointer);
    }
    std::string view_bytes(const std::string& holder) const;
    /// The components, as stored, of the accessor whose index is at `pointer`.
    std::vector<float> values(const std::string& pointer) const;
    /// The same for an attribute of a primitive, corner by corner.
    std::vector<float> corners(const std::string& primitive, const std::string& attribute) const;
    /// The map beside the file, at a point of a primitive's triangle.
    Light light(const std::string& primitive, size_t triangle, bake::Barycentric at = {0.3F, 0.3F}) const;
    /// Whether the occlusion texture of a primitive is the green of that map, read through set 1.
    bool shows_sky(const std::string& primitive) const;

private:
    struct Content;
    std::unique_ptr<Content> content_;
};

std::string png_of(const std::vector<uint8_t>& rgba, int width, int height);

}  // namespace gloam::testing
