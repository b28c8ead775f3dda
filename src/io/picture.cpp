#include "io/picture.h"

#include <spng.h>
#include <stb_image.h>
#include <tinyexr.h>
#include <webp/decode.h>

#include <array>
#include <bit>
#include <cstring>

#include "cpu/pixel_format.h"

namespace gloam::io {
namespace {

using Png = std::unique_ptr<spng_ctx, void (*)(spng_ctx*)>;

Png new_png(int flags) {
    Png png(spng_ctx_new(flags), spng_ctx_free);
    if (!png) throw std::bad_alloc();
    return png;
}

/// stb reads PNG too, but inflates all of a swollen stream before it looks at the picture's size.
bool decode_png(std::string_view bytes, const Picture& picture) {
    const Png png = new_png(0);
    return spng_set_png_buffer(png.get(), bytes.data(), bytes.size()) == 0 &&
           spng_decode_image(png.get(), picture.pixels.get(), sizeof(Pixel) * picture.width * picture.height,
                             SPNG_FMT_RGBA8, SPNG_DECODE_TRNS) == 0;
}

bool is_opaque(const gloam_image& image) {
    for (int y = 0; y < image.height; ++y) {
        const uint8_t* row = pixel_address(image, 0, y);
        uint8_t alpha = 255;
        for (int x = 0; x < image.width; ++x) alpha &= row[4 * x + 3];
        if (alpha != 255) return false;
    }
    return true;
}

void write_png(OutputFile& file, const gloam_image& image) {
    const auto check = [&](int error) {
        if (error == SPNG_EMEM) throw std::bad_alloc();
        if (error != 0 && error != SPNG_EOI) refuse(GLOAM_BAD_FILE, joined(file.path(), ": ", spng_strerror(error)));
    };
    const Png png = new_png(SPNG_CTX_ENCODER);
    const auto write = [](spng_ctx*, void* output, void* bytes, size_t size) {
        static_cast<OutputFile*>(output)->write(bytes, size);
        return 0;
    };
    check(spng_set_png_stream(png.get(), write, &file));

    const int channels = is_opaque(image) ? 3 : 4;
    spng_ihdr header{};
    header.width = image.width;
    header.height = image.height;
    header.bit_depth = 8;
    header.color_type = channels == 3 ? SPNG_COLOR_TYPE_TRUECOLOR : SPNG_COLOR_TYPE_TRUECOLOR_ALPHA;
    check(spng_set_ihdr(png.get(), &header));
    // The defaults, level 6 and a trial of five filters for each row, take several times as long to save little.
    check(spng_set_option(png.get(), SPNG_IMG_COMPRESSION_LEVEL, 3));
    check(spng_set_option(png.get(), SPNG_FILTER_CHOICE, SPNG_FILTER_CHOICE_SUB));
    check(spng_encode_image(png.get(), nullptr, 0, SPNG_FMT_PNG, SPNG_ENCODE_PROGRESSIVE | SPNG_ENCODE_FINALIZE));

    const int red = image.format == GLOAM_FORMAT_BGRA8 ? 2 : 0;
    std::vector<uint8_t> row(size_t(image.width) * channels + 1);
    for (int y = 0; y < image.height; ++y) {
        const uint8_t* from = pixel_address(image, 0, y);
        uint8_t* to = row.data();
        for (int x = 0; x < image.width; ++x, from += 4, to += channels) {
            const std::array<uint8_t, 4> pixel{from[red], from[1], from[2 - red], from[3]};
            std::memcpy(to, pixel.data(), pixel.size());
        }
        check(spng_encode_row(png.get(), row.data(), row.size() - 1));
    }
}

void write_pfm(OutputFile& file, const gloam_image& image) {
    // The scale's sign gives the byte order, and rows run from the bottom up.
    const char* scale = std::endian::native == std::endian::little ? "-1.0" : "1.0";
    file.write(joined("PF\n", image.width, ' ', image.height, '\n', scale, '\n'));
    std::vector<std::array<float, 3>> row(image.width);
    for (int y = image.height - 1; y >= 0; --y) {
        for (int x = 0; x < image.width; ++x) std::memcpy(&row[x], pixel_address(image, x, y), sizeof row[x]);
        file.write(row.data(), row.size() * sizeof row[0]);
    }
}

void write_exr(OutputFile& file, const gloam_image& image) {
    constexpr int kChannels = 3;
    std::array<std::vector<float>, kChannels> planes;
    std::array<unsigned char*, kChannels> plane_bytes{};
    std::array<EXRChannelInfo, kChannels> channels{};
    std::array<int, kChannels> types{};
    for (int channel = 0; channel < kChannels; ++channel) {
        // The format lists channels in alphabetical order.
        channels[channel].name[0] = "BGR"[channel];
        types[channel] = TINYEXR_PIXELTYPE_FLOAT;
        planes[channel].resize(size_t(image.width) * image.height);
        plane_bytes[channel] = reinterpret_cast<unsigned char*>(planes[channel].data());
        float* to = planes[channel].data();
        for (int y = 0; y < image.height; ++y) {
            for (int x = 0; x < image.width; ++x) {
                std::memcpy(to++, pixel_address(image, x, y) + (2 - channel) * sizeof(float), sizeof(float));
            }
        }
    }

    EXRImage exr;
    InitEXRImage(&exr);
    exr.images = plane_bytes.data();
    exr.num_channels = kChannels;
    exr.width = image.width;
    exr.height = image.height;
    EXRHeader header;
    InitEXRHeader(&header);
    header.num_channels = kChannels;
    header.channels = channels.data();
    header.pixel_types = header.requested_pixel_types = types.data();
    header.compression_type = TINYEXR_COMPRESSIONTYPE_ZIP;

    unsigned char* bytes = nullptr;
    const size_t size = SaveEXRImageToMemory(&exr, &header, &bytes, nullptr);
    const std::unique_ptr<void, void (*)(void*)> owner(bytes, std::free);
    if (size == 0) refuse(GLOAM_BAD_FILE, file.path() + ": the EXR encoder failed");
    file.write(bytes, size);
}

}  // namespace

Picture Picture::blank(int width, int height) {
    // Zeroed pages cost nothing until they are touched, so a header that lies about its size commits no memory.
    void* pixels = std::calloc(size_t(width) * height, sizeof(Pixel));
    if (!pixels) throw std::bad_alloc();
    return {width, height, {static_cast<Pixel*>(pixels), std::free}};
}

Picture Picture::decode(std::string_view bytes, const std::string& name, bool with_pixels) {
    const auto* data = reinterpret_cast<const uint8_t*>(bytes.data());
    int width = 0, height = 0, channels = 0;
    const bool webp = WebPGetInfo(data, bytes.size(), &width, &height) != 0;
    if (!webp && !stbi_info_from_memory(data, int(bytes.size()), &width, &height, &channels)) {
        refuse(GLOAM_BAD_FILE, name + ": not a PNG, WebP, JPEG, BMP, GIF or TGA image that can be read");
    }
    check_picture_size(name, width, height);
    if (!with_pixels) return {width, height, nullptr};

    Picture picture;
    if (webp) {
        picture = blank(width, height);
        if (!WebPDecodeRGBAInto(data, bytes.size(), &picture.pixels->r, size_t(width) * height * 4, width * 4)) {
            picture = {};
        }
    } else if (bytes.starts_with("\x89PNG")) {
        picture = blank(width, height);
        if (!decode_png(bytes, picture)) picture = {};
    } else if (void* pixels = stbi_load_from_memory(data, int(bytes.size()), &width, &height, &channels, 4)) {
        picture = {width, height, {static_cast<Pixel*>(pixels), stbi_image_free}};
    }
    if (!picture.pixels) refuse(GLOAM_BAD_FILE, name + ": the image is damaged or cut short");
    return picture;
}

void check_picture_size(const std::string& name, double width, double height) {
    const std::string size = joined(name, " is ", width, " x ", height, " pixels");
    if (width < 1 || height < 1) refuse(GLOAM_BAD_ARGUMENT, size + ", but must be at least 1 x 1");
    if (width > GLOAM_MAX_IMAGE_SIDE || height > GLOAM_MAX_IMAGE_SIDE) {
        refuse(GLOAM_OVER_LIMIT, joined(size, ", past the limit of ", GLOAM_MAX_IMAGE_SIDE, " a side"));
    }
}

gloam_image checked_image(const gloam_image* image) {
    if (!image || !image->pixels) refuse(GLOAM_BAD_ARGUMENT, "the image or its pixels are null");
    gloam_image checked = *image;
    check_picture_size("the image", checked.width, checked.height);
    const ptrdiff_t row_bytes = checked.width * bytes_per_pixel(checked.format);
    if (checked.stride == 0) checked.stride = row_bytes;
    if (checked.stride > -row_bytes && checked.stride < row_bytes) {
        refuse(GLOAM_BAD_ARGUMENT, joined("the image's stride is less than the ", row_bytes, " bytes of a row"));
    }
    return checked;
}

void check_image_extension(const std::string& path) {
    const std::string extension = extension_of(path);
    if (extension != ".png" && extension != ".pfm" && extension != ".exr") {
        refuse(GLOAM_BAD_ARGUMENT, "cannot write " + path + ": the name must end in .png, .pfm or .exr");
    }
}

void write_image(OutputFile& file, const gloam_image& image) {
    check_image_extension(file.path());
    const std::string extension = extension_of(file.path());
    const bool bytes = image.format == GLOAM_FORMAT_RGBA8 || image.format == GLOAM_FORMAT_BGRA8;
    if (extension == ".png" ? !bytes : image.format != GLOAM_FORMAT_RGBA32F) {
        refuse(GLOAM_BAD_ARGUMENT, file.path() + ": .png needs an RGBA8 or BGRA8 image, .pfm and .exr an RGBA32F one");
    }
    (extension == ".png" ? write_png : extension == ".pfm" ? write_pfm : write_exr)(file, image);
}

}  // namespace gloam::io
