// Binary data inside text files.
#pragma once

#include "io/files.h"

namespace gloam::io {

/// White space is skipped; anything else that is not base64 is an error at `place`.
std::string decode_base64(std::string_view text, const Place& place);

/// From "zlib", "gzip" or "zstd". Memory grows with the real content, which must be exactly `size` bytes.
std::string decompress(std::string_view bytes, std::string_view method, size_t size, const Place& place);

}  // namespace gloam::io
