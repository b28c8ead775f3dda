// Every way that this build can draw a light map, behind one call.
#pragma once

#include <gloam/gloam.h>

#include <memory>
#include <string>
#include <vector>

namespace gloam::testing {

class Backend {
public:
    virtual ~Backend() = default;
    /// Throws if the renderer fails.
    void render(const gloam_scene* scene, const gloam_view* view, const gloam_image& image) {
        render_relief(scene, view, image, nullptr, nullptr);
    }
    virtual void render_relief(const gloam_scene* scene, const gloam_view* view, const gloam_image& image,
                               const gloam_image* normals, const gloam_image* directions) = 0;
};

/// The instruction sets that this machine has, and OpenGL.
std::vector<std::string> backend_names();
/// Null if it is not available here.
std::unique_ptr<Backend> make_backend(const std::string& name,
                                      size_t cache_bytes = gloam_renderer_defaults().cache_bytes);

}  // namespace gloam::testing
