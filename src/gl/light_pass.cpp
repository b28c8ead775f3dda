#include "gl/light_pass.h"

#include <string_view>

#include "cpu/light_pass.h"

namespace gloam {
namespace {

constexpr const char* kSplitSource =
#include "split.inc"
    ;
constexpr const char* kShadeSource =
#include "shade.inc"
    ;

using Pixel = std::array<float, 4>;

/// llvmpipe silently ends an invocation's loops after 65,535 steps. Other drivers reset a GPU that takes seconds.
double step_limit(const Gl& gl) {
    return std::string_view(gl.text(GL_RENDERER)).find("llvmpipe") != std::string_view::npos ? 6e4 : 4e6;
}

/// The most loop steps that a pixel of this tile can take: each pass over a list settles more than kGpuSlots spans.
double steps_for(std::span<const LitBy> lights) {
    double steps = 0;
    for (const LitBy& lit : lights) {
        const uint passes = lit.list.count / (kGpuSlots + 1) + 1;
        steps += 6 + 2.0 * (lit.list.count + 3) * passes;
    }
    return steps;
}

}  // namespace

GlLightPass::GlLightPass(const Gl& gl, const gloam_renderer_def& def)
    : gl_(gl),
      planner_(def),
      split_(gl_, kSplitSource),
      shade_(gl_, kShadeSource),
      most_steps_(step_limit(gl_)),
      lamps_(gl_, GLOAM_LAMPS_UNIT, GL_RGBA32F, sizeof(Lamp)),
      casters_(gl_, GLOAM_CASTERS_UNIT, GL_RGBA32F, sizeof(Caster)),
      tiles_(gl_, GLOAM_TILES_UNIT, GL_RGBA32UI, sizeof(Tile)),
      tile_lights_(gl_, GLOAM_TILE_LIGHTS_UNIT, GL_RGBA32UI, sizeof(TileLight)),
      tile_spans_(gl_, GLOAM_TILE_SPANS_UNIT, GL_RG32UI, sizeof(Span)),
      tile_pixels_(gl_, GLOAM_TILE_PIXELS_UNIT, GL_RGBA32F, sizeof(Pixel)),
      mirrored_{&lamps_, &casters_, &tiles_, &tile_lights_, &tile_spans_, &tile_pixels_},
      patch_lists_(gl_, GLOAM_PATCH_LISTS_UNIT, GL_RG32UI),
      uploader_(gl_) {}

void GlLightPass::draw(const Scene& scene, const gloam_view& view, int width, int height) {
    Planner::Frame frame(planner_, scene, view, width, height);
    casters_.resize(frame.lights().size());
    for (size_t i = 0; i < frame.lights().size(); ++i) casters_.set(i, frame.lights()[i].casters);
    casters_.place_slots();
    collect_tiles(frame, view, scene.environment.ambient);
    upload(frame);
    dispatch(frame.viewport(), scene.environment.ambient);
    frame.finish();
}

void GlLightPass::collect_tiles(const Planner::Frame& frame, const gloam_view& view, gloam_color ambient) {
    const Viewport& viewport = frame.viewport();
    const size_t columns = squares_across(viewport.width, kTileSide), rows = squares_across(viewport.height, kTileSide);
    for (MirroredBuffer* buffer : {&tile_lights_, &tile_spans_, &tile_pixels_}) buffer->resize(columns * rows);
    SharedArena& memory = frame.memory();
    frame.each_tile([&](Square tile, std::span<const LitBy> lights, Arena& scratch) {
        std::span<Pixel> pixels;
        if (view.debug != GLOAM_DEBUG_NONE || steps_for(lights) > most_steps_) {
            pixels = memory.allocate<Pixel>(size_t{kTileSide} * kTileSide);
            const TileSum& sum = sum_tile(planner_.target(), tile, lights, viewport, view.debug, ambient, scratch);
            write_tile(
                planner_.target(), sum, {0, 0, kTileSide},
                gloam_image{pixels.data(), kTileSide, kTileSide, kTileSide * sizeof(Pixel), GLOAM_FORMAT_RGBA32F});
            lights = {};
        }
        const std::span<TileLight> entries = memory.allocate<TileLight>(lights.size());
        uint span_count = 0;
        for (size_t i = 0; i < lights.size(); ++i) {
            const auto lamp = uint(lights[i].light - frame.lights().data());
            entries[i] = {lamp, uint(casters_.slots()[lamp].first), span_count + 1, lights[i].list.count};
            span_count += lights[i].list.count + 1;
        }
        const std::span<Span> spans = memory.allocate<Span>(span_count);
        Span* next = spans.data();
        for (const LitBy& lit : lights) {
            *next = {0, 0};
            next = std::copy_n(lit.list.spans, lit.list.count, next + 1);
        }

        const size_t index = size_t(tile.y / kTileSide) * columns + size_t(tile.x / kTileSide);
        tile_lights_.set(index, entries);
        tile_spans_.set(index, spans);
        tile_pixels_.set(index, pixels);
    });
}

void GlLightPass::upload(const Planner::Frame& frame) {
    const std::span<const LightPlan> lights = frame.lights();
    for (MirroredBuffer* buffer : {&tile_lights_, &tile_spans_, &tile_pixels_}) buffer->place_slots();

    const std::span<Lamp> lamps = frame.memory().allocate<Lamp>(lights.size());
    for (size_t i = 0; i < lights.size(); ++i) lamps[i] = lights[i].lamp;
    const std::span<Tile> tiles = frame.memory().allocate<Tile>(tile_lights_.slots().size());
    for (size_t i = 0; i < tiles.size(); ++i) {
        const MirroredBuffer::Slot &reaching = tile_lights_.slots()[i], &pixels = tile_pixels_.slots()[i];
        tiles[i] = {uint(reaching.first), uint(reaching.count), uint(tile_spans_.slots()[i].first),
                    pixels.count ? uint(pixels.first) : kAbsent};
    }
    lamps_.set_whole(lamps);
    tiles_.set_whole(tiles);

    patch_lists_.reserve(tile_spans_.bytes() * kPatchesInTile);
    uploader_.upload(mirrored_, planner_.workers(), frame.memory());
}

void GlLightPass::dispatch(const Viewport& viewport, gloam_color ambient) {
    for (const MirroredBuffer* mirrored : mirrored_) mirrored->buffer().bind(GL_READ_ONLY);
    patch_lists_.bind(GL_READ_WRITE);
    gl_.ProgramUniform3f(shade_, GLOAM_AMBIENT_LOCATION, ambient.r, ambient.g, ambient.b);

    gl_.UseProgram(split_);
    gl_.DispatchCompute(squares_across(viewport.width, kTileSide), squares_across(viewport.height, kTileSide), 1);
    gl_.MemoryBarrier(GL_SHADER_IMAGE_ACCESS_BARRIER_BIT);
    gl_.UseProgram(shade_);
    gl_.DispatchCompute(squares_across(viewport.width, kPatchSide), squares_across(viewport.height, kPatchSide), 1);
    gl_.MemoryBarrier(GL_ALL_BARRIER_BITS);  // The host may use the texture in any way.
}

gloam_gl_usage GlLightPass::usage() const {
    gloam_gl_usage usage{planner_.memory() + uploader_.memory(), patch_lists_.capacity(), uploader_.latest_bytes()};
    for (const MirroredBuffer* buffer : mirrored_) {
        usage.cpu_bytes += buffer->bytes();
        usage.gpu_bytes += buffer->buffer().capacity();
    }
    return usage;
}

}  // namespace gloam
