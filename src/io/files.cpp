#include "io/files.h"

#include <rapidjson/encodedstream.h>
#include <rapidjson/encodings.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/stringbuffer.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <memory>
#include <utility>

#include "scene/error.h"

namespace gloam::io {
namespace {

namespace fs = std::filesystem;

std::string describe(int error) { return std::generic_category().message(error); }

/// `folder / name`, or failing that the first entry whose name differs only in case or in the form of its accents.
fs::path entry_named(const fs::path& folder, const fs::path& name) {
    std::error_code error;
    if (fs::exists(folder / name, error)) return folder / name;
    const std::string wanted = folded(name.string());
    fs::path found;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error), end; entry != end;
         entry.increment(error)) {
        const fs::path candidate = entry->path().filename();
        if (folded(candidate.string()) == wanted && (found.empty() || candidate < found)) found = candidate;
    }
    return folder / (found.empty() ? name : found);
}

std::string utf8_from_marked(const std::string& path, const std::string& bytes) {
    rapidjson::MemoryStream memory(bytes.data(), bytes.size());
    rapidjson::AutoUTFInputStream<unsigned, rapidjson::MemoryStream> in(memory);
    rapidjson::StringBuffer out;
    while (in.Peek() != 0) {
        if (!rapidjson::Transcoder<rapidjson::AutoUTF<unsigned>, rapidjson::UTF8<>>::Transcode(in, out)) {
            refuse(GLOAM_BAD_FILE, joined(path, ": broken UTF-16 at byte ", in.Tell()));
        }
    }
    return {out.GetString(), out.GetSize()};
}

}  // namespace

void refuse(gloam_status status, const std::string& message) { throw Error(status, printable(message)); }

std::string read_bytes(const std::string& path) {
    std::error_code error;
    const fs::file_status status = fs::status(path, error);
    if (!error && !fs::is_regular_file(status)) refuse(GLOAM_BAD_FILE, path + ": not a regular file");
    const uintmax_t size = fs::file_size(path, error);
    if (error) refuse(GLOAM_BAD_FILE, path + ": " + error.message());
    if (size > GLOAM_MAX_FILE_BYTES)
        refuse(GLOAM_OVER_LIMIT, joined(path, ": ", size, " bytes is past the limit of 1 GiB"));

    const std::unique_ptr<std::FILE, int (*)(std::FILE*)> file(std::fopen(path.c_str(), "rb"), std::fclose);
    if (!file) refuse(GLOAM_BAD_FILE, path + ": " + describe(errno));
    std::string bytes(size, '\0');
    bytes.resize(std::fread(bytes.data(), 1, bytes.size(), file.get()));
    if (std::ferror(file.get())) refuse(GLOAM_BAD_FILE, path + ": " + describe(errno));
    return bytes;
}

std::string resolve_path(const std::string& holder, std::string_view reference) {
    std::string forward(reference);
    std::replace(forward.begin(), forward.end(), '\\', '/');
    fs::path found = fs::path(holder).parent_path();
    for (const fs::path& part : fs::path(forward)) found = entry_named(found, part);
    return found.string();
}

std::string relative_path(const std::string& holder, const std::string& target) {
    std::error_code error;
    const fs::path folder = fs::absolute(holder, error).parent_path();
    return fs::proximate(fs::absolute(target, error), folder, error).generic_string();
}

std::string extension_of(const std::string& path) { return folded(fs::path(path).extension().string()); }

bool same_file(const std::string& a, const std::string& b) {
    std::error_code error;
    return fs::equivalent(a, b, error);
}

Source Source::read(const std::string& path) {
    Source source{path, read_bytes(path)};
    if (source.text.starts_with("\xff\xfe") || source.text.starts_with("\xfe\xff")) {
        source.text = utf8_from_marked(path, source.text);
    }
    if (source.text.starts_with("\xef\xbb\xbf")) source.text.erase(0, 3);
    return source;
}

std::string Place::text() const {
    const std::string_view before = std::string_view(source->text).substr(0, offset);
    const std::string_view line = before.substr(before.rfind('\n') + 1);
    const auto starts_letter = [](unsigned char byte) { return (byte & 0xc0) != 0x80; };
    return joined(source->path, ':', 1 + std::count(before.begin(), before.end(), '\n'), ':',
                  1 + std::count_if(line.begin(), line.end(), starts_letter));
}

void Place::refuse(gloam_status status, const std::string& cause) const {
    io::refuse(status, source ? text() + ": " + cause : cause);
}

OutputFile::OutputFile(const std::string& path, const std::vector<std::string>& inputs) : path_(path) {
    for (const std::string& input : inputs) {
        if (same_file(path, input)) fail("it is one of the level's inputs; choose another name");
    }
    std::error_code error;
    // Through a link, the file that it names is replaced and the link stays.
    target_ = fs::weakly_canonical(path, error).string();
    if (error) fail(error.message());
    const fs::file_status old = fs::status(target_, error);
    if (fs::exists(old) && !fs::is_regular_file(old)) fail("not a regular file");
    if (fs::exists(old) && access(target_.c_str(), W_OK) != 0) fail(describe(errno));

    for (int attempt = 0; !file_; ++attempt) {
        temporary_ = (fs::path(target_).parent_path() / joined(".gloam-", getpid(), '-', attempt, ".tmp")).string();
        file_ = std::fopen(temporary_.c_str(), "wbx");
        if (!file_ && errno != EEXIST) fail(describe(errno));
    }
    if (fs::exists(old)) fs::permissions(temporary_, old.permissions(), error);
}

OutputFile::~OutputFile() {
    if (file_) std::fclose(file_);
    if (!temporary_.empty()) std::remove(temporary_.c_str());
}

void OutputFile::write(const void* bytes, size_t size) noexcept {
    if (error_ == 0 && std::fwrite(bytes, 1, size, file_) != size) error_ = errno;
}

void OutputFile::finish() {
    if (file_) {
        if (error_ == 0 && (std::fflush(file_) != 0 || fsync(fileno(file_)) != 0)) error_ = errno;
        if (std::fclose(std::exchange(file_, nullptr)) != 0 && error_ == 0) error_ = errno;
    }
    if (error_ != 0) fail(describe(error_));
}

void OutputFile::commit() {
    finish();
    if (std::rename(temporary_.c_str(), target_.c_str()) != 0) fail(describe(errno));
    temporary_.clear();
}

void OutputFile::fail(const std::string& cause) const {
    refuse(GLOAM_BAD_FILE, "cannot write " + path_ + ": " + cause);
}

}  // namespace gloam::io
