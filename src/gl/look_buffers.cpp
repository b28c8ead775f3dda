#include "gl/look_buffers.h"

#include "scene/error.h"

namespace gloam {
namespace {

/// As far as floats count.
constexpr size_t kMostRecords = size_t{1} << 24;

}  // namespace

LookBuffers::LookBuffers(const Gl& gl) : gl_(gl), records_(gl, GL_RGBA32F), glow_texels_(gl, GL_R32UI) {}

size_t LookBuffers::upload(LookLists& lists) {
    staged_.clear();
    glows = stage(lists.glows);
    bloom_glows = stage(lists.bloom_glows);
    walls_near_texels = stage(lists.walls.near_texels);
    walls_near_pixels = stage(lists.walls.near_pixels);
    records_.reserve(staged_.size() * sizeof(Quad));

    const std::span<const uint32_t> texels = lists.textures.texels();
    const size_t former_capacity = glow_texels_.capacity();
    glow_texels_.reserve(texels.size_bytes());
    GlowTextures::Range changed = lists.textures.take_changes();
    if (glow_texels_.capacity() != former_capacity) changed = {0, texels.size()};
    const size_t end = std::min(changed.end, texels.size()), first = std::min(changed.first, end);
    return send(records_, 0, std::as_bytes(std::span(staged_))) +
           send(glow_texels_, first * sizeof(uint32_t), std::as_bytes(texels.subspan(first, end - first)));
}

void LookBuffers::bind() const {
    records_.bind_image(GLOAM_RECORDS_UNIT, GL_READ_ONLY);
    glow_texels_.bind_image(GLOAM_GLOW_TEXELS_UNIT, GL_READ_ONLY);
}

ListPlace LookBuffers::stage(const PatchLists& lists) {
    if (lists.empty()) return {-1, 0, 0, 0};
    const size_t first = staged_.size();
    size_t next = first + lists.patches().size();
    if (next + lists.record_count() > kMostRecords) {
        fail(GLOAM_OVER_LIMIT, "the limit is ", kMostRecords,
             " records of glows and walls in a frame. The CPU renderer has no such limit");
    }
    for (const std::span<const Quad> patch : lists.patches()) {
        staged_.push_back({float(next), float(patch.size()), 0, 0});
        next += patch.size();
    }
    for (const std::span<const Quad> patch : lists.patches()) staged_.insert(staged_.end(), patch.begin(), patch.end());
    return {int(first), lists.columns(), 0, 0};
}

size_t LookBuffers::send(const TexelBuffer& buffer, size_t offset, std::span<const std::byte> bytes) const {
    if (bytes.empty()) return 0;
    gl_.BindBuffer(GL_COPY_WRITE_BUFFER, buffer);
    gl_.BufferSubData(GL_COPY_WRITE_BUFFER, GLintptr(offset), GLsizeiptr(bytes.size()), bytes.data());
    return bytes.size();
}

}  // namespace gloam
