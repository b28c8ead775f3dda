#include "io/map/encoding.h"

extern "C" {
#include <b64/cdecode.h>
}
#define ZLIB_CONST
#include <zlib.h>
#include <zstd.h>

#include <algorithm>
#include <memory>

namespace gloam::io {
namespace {

/// Doubles `out`, up to one byte past the stated size, which is enough to show that there is too much.
void grow(std::string& out, size_t size) { out.resize(std::min(std::max(2 * out.size(), size_t{1} << 16), size + 1)); }

std::string inflate_all(std::string_view bytes, size_t size, const Place& place) {
    z_stream stream{};
    constexpr int kZlibOrGzip = MAX_WBITS + 32;
    if (inflateInit2(&stream, kZlibOrGzip) != Z_OK) throw std::bad_alloc();
    const std::unique_ptr<z_stream, int (*)(z_stream*)> owner(&stream, inflateEnd);
    stream.next_in = reinterpret_cast<const Bytef*>(bytes.data());
    stream.avail_in = uInt(bytes.size());
    std::string out;
    for (int status = Z_OK; status != Z_STREAM_END && stream.total_out <= size;) {
        if (stream.total_out == out.size()) grow(out, size);
        stream.next_out = reinterpret_cast<Bytef*>(out.data()) + stream.total_out;
        stream.avail_out = uInt(out.size() - stream.total_out);
        status = inflate(&stream, Z_NO_FLUSH);
        if (status != Z_OK && status != Z_STREAM_END) {
            place.fail("the compressed data is broken: ", stream.msg ? stream.msg : "it ends too soon");
        }
    }
    out.resize(stream.total_out);
    return out;
}

std::string unzstd_all(std::string_view bytes, size_t size, const Place& place) {
    const std::unique_ptr<ZSTD_DCtx, size_t (*)(ZSTD_DCtx*)> context(ZSTD_createDCtx(), ZSTD_freeDCtx);
    if (!context) throw std::bad_alloc();
    ZSTD_inBuffer in{bytes.data(), bytes.size(), 0};
    ZSTD_outBuffer written{};
    std::string out;
    for (size_t left = 1; left != 0 && written.pos <= size;) {
        if (written.pos == out.size()) grow(out, size);
        written = {out.data(), out.size(), written.pos};
        left = ZSTD_decompressStream(context.get(), &written, &in);
        if (ZSTD_isError(left)) place.fail("the compressed data is broken: ", ZSTD_getErrorName(left));
        if (left != 0 && in.pos == in.size && written.pos < written.size) {
            place.fail("the compressed data is broken: it ends too soon");
        }
    }
    out.resize(written.pos);
    return out;
}

}  // namespace

std::string decode_base64(std::string_view text, const Place& place) {
    // The library passes over what it does not know, which would hide damage.
    const auto is_foreign = [](char letter) {
        const bool alphanumeric = ((letter | 32) >= 'a' && (letter | 32) <= 'z') || (letter >= '/' && letter <= '9');
        return !alphanumeric && std::string_view("+= \t\r\n").find(letter) == std::string_view::npos;
    };
    if (const auto* const bad = std::find_if(text.begin(), text.end(), is_foreign); bad != text.end()) {
        place.fail("the data is not base64: it holds ", in_quotes({bad, 1}));
    }
    std::string bytes(text.size() / 4 * 3 + 4, '\0');
    base64_decodestate state;
    base64_init_decodestate(&state);
    bytes.resize(base64_decode_block(text.data(), int(text.size()), bytes.data(), &state));
    return bytes;
}

std::string decompress(std::string_view bytes, std::string_view method, size_t size, const Place& place) {
    if (method != "zlib" && method != "gzip" && method != "zstd") {
        place.fail("the compression must be zlib, gzip or zstd, not ", in_quotes(method));
    }
    std::string out = (method == "zstd" ? unzstd_all : inflate_all)(bytes, size, place);
    if (out.size() > size) place.fail("the compressed data holds more than the stated ", size, " bytes");
    return out;
}

}  // namespace gloam::io
