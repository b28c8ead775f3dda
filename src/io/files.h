// Reading files, finding the files that they name, and writing files safely.
#pragma once

#include <gloam/gloam_io.h>

#include <cstdio>
#include <string>
#include <string_view>
#include <vector>

#include "io/text.h"

namespace gloam::io {

/// Throws an Error whose message is safe to print.
[[noreturn]] void refuse(gloam_status status, const std::string& message);

/// The content of a regular file no larger than the limit.
std::string read_bytes(const std::string& path);

/// The file that `holder` means by `reference`, which may have been written on a system that has backslashes
/// and ignores letter case.
std::string resolve_path(const std::string& holder, std::string_view reference);
/// The reverse: how `holder` should refer to `target`.
std::string relative_path(const std::string& holder, const std::string& target);
/// Lower case, with its dot.
std::string extension_of(const std::string& path);
bool same_file(const std::string& a, const std::string& b);

/// A text file, as UTF-8 without a byte-order mark.
struct Source {
    std::string path, text;

    static Source read(const std::string& path);
    bool is_xml() const { return trimmed(text).starts_with('<'); }
};

/// A position in a Source, which must outlive it.
struct Place {
    const Source* source = nullptr;
    size_t offset = 0;

    /// "path:line:column". It costs a pass over the file.
    std::string text() const;
    [[noreturn]] void refuse(gloam_status status, const std::string& cause) const;
    template <class... Parts>
    [[noreturn]] void fail(const Parts&... cause) const {
        refuse(GLOAM_BAD_FILE, joined(cause...));
    }
};

/// A file that takes its name only on commit, so that a failure or a crash leaves the old one as it was.
class OutputFile {
public:
    /// Refuses to replace any of `inputs`.
    OutputFile(const std::string& path, const std::vector<std::string>& inputs);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    const std::string& path() const { return path_; }
    /// A failure is held until `finish`, so C libraries may call this.
    void write(const void* bytes, size_t size) noexcept;
    void write(std::string_view text) noexcept { write(text.data(), text.size()); }
    /// Puts the content on the disk. After this, only a rename is left to fail.
    void finish();
    void commit();

private:
    [[noreturn]] void fail(const std::string& cause) const;

    std::string path_, target_, temporary_;
    std::FILE* file_ = nullptr;
    int error_ = 0;
};

}  // namespace gloam::io
