// Image files, read and written.
#pragma once

#include <memory>

#include "io/files.h"

namespace gloam::io {

struct Pixel {
    uint8_t r, g, b, a;  ///< sRGB, not premultiplied.
};

struct Picture {
    int width = 0, height = 0;
    std::shared_ptr<Pixel> pixels;      ///< Packed rows from the top; null if only the size was read.
    const std::string* path = nullptr;  ///< Of the file that a level read it from, if any. The level owns it.

    static Picture blank(int width, int height);
    /// From PNG, WebP, JPEG, BMP, GIF or TGA. `name` is for the error.
    static Picture decode(std::string_view bytes, const std::string& name, bool with_pixels);
    gloam_image image() const { return {pixels.get(), width, height, ptrdiff_t{4} * width, GLOAM_FORMAT_RGBA8}; }
    Pixel* row(int y) const { return pixels.get() + ptrdiff_t{y} * width; }
};

/// The caller's image, checked, with a stride that is not zero.
gloam_image checked_image(const gloam_image* image);
void check_picture_size(const std::string& name, double width, double height);

void check_image_extension(const std::string& path);
/// In the format that the file's extension names.
void write_image(OutputFile& file, const gloam_image& image);

}  // namespace gloam::io
