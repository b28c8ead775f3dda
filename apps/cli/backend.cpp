#include "backend.h"

#include <algorithm>
#include <stdexcept>
#include <thread>

#ifdef GLOAM_WITH_GL
#include "headless_gl.h"
#endif

namespace gloam::cli {
namespace {

class CpuBackend : public Backend {
public:
    explicit CpuBackend(const BackendOptions& options)
        : threads_(options.threads ? options.threads : std::max(std::thread::hardware_concurrency(), 1U)),
          instruction_set_(options.instruction_set.empty() ? gloam_instruction_set(0) : options.instruction_set) {
        const gloam_renderer_def def = definition();
        renderer_.reset(gloam_renderer_create(&def));
        if (!renderer_) throw std::bad_alloc();
    }

    void render(const gloam_scene* scene, const gloam_view& view, const gloam_image& light,
                const gloam_image* normals) override {
        check(gloam_render_relief(renderer_.get(), scene, &view, &light, normals, nullptr));
    }

    void render_frame(const gloam_scene* scene, const gloam_view& view, int32_t width, int32_t height) override {
        frame_.resize(size_t(width) * height);
        render(scene, view, gloam_image_packed(frame_.data(), width, height, GLOAM_FORMAT_RGBA8), nullptr);
    }

    void composite(const gloam_composite_def& images) override { check(gloam_composite(renderer_.get(), &images)); }

    std::string describe() const override { return describe_as("cpu", gloam_renderer_memory(renderer_.get())); }

protected:
    gloam_renderer_def definition() const {
        gloam_renderer_def def = gloam_renderer_defaults();
        def.threads = threads_;
        def.instruction_set = instruction_set_.c_str();
        return def;
    }

    std::string describe_as(const std::string& name, size_t memory) const {
        return "backend=" + name + "\nthreads=" + std::to_string(threads_) + "\ninstruction_set=" + instruction_set_ +
               "\nmemory_bytes=" + std::to_string(memory) + "\n";
    }

private:
    void check(gloam_status status) const {
        if (status != GLOAM_OK) throw std::runtime_error(gloam_renderer_error(renderer_.get()));
    }

    uint32_t threads_;
    std::string instruction_set_;
    std::unique_ptr<gloam_renderer, void (*)(gloam_renderer*)> renderer_{nullptr, gloam_renderer_destroy};
    std::vector<uint32_t> frame_;
};

#ifdef GLOAM_WITH_GL
/// It leaves compositing to the CPU.
class GlBackend : public CpuBackend {
public:
    explicit GlBackend(const BackendOptions& options) : CpuBackend(options), def_(definition()), gpu_(&def_) {}

    void render(const gloam_scene* scene, const gloam_view& view, const gloam_image& light,
                const gloam_image* normals) override {
        gpu_.render(scene, &view, light, normals);
    }

    void render_frame(const gloam_scene* scene, const gloam_view& view, int32_t width, int32_t height) override {
        gpu_.draw(scene, &view, width, height, GLOAM_FORMAT_RGBA8);
    }

    std::string describe() const override {
        const gloam_gl_usage usage = gpu_.usage();
        return describe_as("gl", usage.cpu_bytes) + "gpu_memory_bytes=" + std::to_string(usage.gpu_bytes) +
               "\nuploaded_bytes=" + std::to_string(usage.uploaded_bytes) + "\ndevice=" + HeadlessContext::device() +
               "\n";
    }

private:
    HeadlessContext context_;
    gloam_renderer_def def_;
    HeadlessRenderer gpu_;
};
#endif

}  // namespace

std::vector<std::string> backend_names() {
#ifdef GLOAM_WITH_GL
    return {"cpu", "gl"};
#else
    return {"cpu"};
#endif
}

std::vector<std::string> instruction_set_names() {
    std::vector<std::string> names;
    while (const char* name = gloam_instruction_set(names.size())) names.emplace_back(name);
    return names;
}

std::unique_ptr<Backend> make_backend(const BackendOptions& options) {
#ifdef GLOAM_WITH_GL
    if (options.name == "gl") return std::make_unique<GlBackend>(options);
#endif
    return std::make_unique<CpuBackend>(options);
}

}  // namespace gloam::cli
