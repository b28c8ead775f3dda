#include "support/backends.h"

#include <gloam/gloam.hpp>
#include <stdexcept>

#ifdef GLOAM_WITH_GL
#include "support/debug_context.h"
#endif

namespace gloam::testing {
namespace {

class CpuBackend : public Backend {
public:
    explicit CpuBackend(const gloam_renderer_def& def) : renderer_(def) {}

    void render_relief(const gloam_scene* scene, const gloam_view* view, const gloam_image& image,
                       const gloam_image* normals, const gloam_image* directions) override {
        if (gloam_render_relief(renderer_, scene, view, &image, normals, directions) != GLOAM_OK)
            throw std::runtime_error(renderer_.error());
    }

private:
    Renderer renderer_;
};

#ifdef GLOAM_WITH_GL
class GlBackend : public Backend {
public:
    explicit GlBackend(const gloam_renderer_def& def) : renderer_(&def) {}

    void render_relief(const gloam_scene* scene, const gloam_view* view, const gloam_image& image,
                       const gloam_image* normals, const gloam_image* directions) override {
        renderer_.render(scene, view, image, normals, directions);
    }

private:
    HeadlessRenderer renderer_;
};
#endif

}  // namespace

std::vector<std::string> backend_names() {
    std::vector<std::string> names;
    while (const char* name = gloam_instruction_set(names.size())) names.emplace_back(name);
#ifdef GLOAM_WITH_GL
    names.emplace_back("OpenGL");
#endif
    return names;
}

std::unique_ptr<Backend> make_backend(const std::string& name, size_t cache_bytes) {
    gloam_renderer_def def = gloam_renderer_defaults();
    def.cache_bytes = cache_bytes;
#ifdef GLOAM_WITH_GL
    if (name == "OpenGL") return use_debug_context() ? std::make_unique<GlBackend>(def) : nullptr;
#endif
    def.instruction_set = name.c_str();
    return std::make_unique<CpuBackend>(def);
}

}  // namespace gloam::testing
