#include "bake/files/images.h"

#include <spng.h>

#include <cstring>

#include "io/picture.h"
#include "scene/error.h"

namespace gloam::bake {

Bitmap decode_or_warn(std::string_view bytes, const std::string& name, Report& report) {
    if (bytes.empty()) return {};
    try {
        const io::Picture picture = io::Picture::decode(bytes, name, true);
        Bitmap bitmap{picture.width, picture.height, std::vector<Rgba8>(size_t(picture.width) * picture.height)};
        std::memcpy(bitmap.pixels.data(), picture.row(0), bitmap.pixels.size() * sizeof(Rgba8));
        return bitmap;
    } catch (const Error& error) {
        report.warn(io::joined(error.what(), "; the texture counts as white"));
        return {};
    }
}

std::string encode_png(std::string_view pixels, int width, int height) {
    spng_ihdr header{};
    header.width = width;
    header.height = height;
    header.bit_depth = 8;
    header.color_type =
        pixels.size() == size_t(width) * height ? SPNG_COLOR_TYPE_GRAYSCALE : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> png(spng_ctx_new(SPNG_CTX_ENCODER), spng_ctx_free);
    spng_set_option(png.get(), SPNG_ENCODE_TO_BUFFER, 1);
    spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 2);
    spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_UP);
    spng_set_ihdr(png.get(), &header);
    // Memory is all that can fail, and any failure above shows here too.
    int error = spng_encode_image(png.get(), pixels.data(), pixels.size(), SPNG_FMT_PNG, SPNG_ENCODE_FINALIZE);
    size_t size = 0;
    const std::unique_ptr<void, void (*)(void*)> file(
        error == 0 ? spng_get_png_buffer(png.get(), &size, &error) : nullptr, std::free);
    if (!file) throw std::bad_alloc();
    return {static_cast<const char*>(file.get()), size};
}

}  // namespace gloam::bake
