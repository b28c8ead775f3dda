// The renderer that the commands use.
#pragma once

#include <gloam/gloam.h>

#include <memory>
#include <string>
#include <vector>

namespace gloam::cli {

struct BackendOptions {
    std::string name = "cpu";
    uint32_t threads = 0;         ///< 0 for one a core.
    std::string instruction_set;  ///< Empty for the best.
};

/// Its calls throw on failure.
class Backend {
public:
    virtual ~Backend() = default;

    /// Draws the light map into the caller's image. `normals` may be null.
    virtual void render(const gloam_scene* scene, const gloam_view& view, const gloam_image& light,
                        const gloam_image* normals) = 0;
    /// One frame of a benchmark: draws an RGBA8 light map and waits for it, but does not read it back.
    virtual void render_frame(const gloam_scene* scene, const gloam_view& view, int32_t width, int32_t height) = 0;
    /// Multiplies the art, in place, by a light map from `render`.
    virtual void composite(const gloam_composite_def& images) = 0;
    /// `key=value` lines for a benchmark's report.
    virtual std::string describe() const = 0;
};

std::vector<std::string> backend_names();
std::vector<std::string> instruction_set_names();
std::unique_ptr<Backend> make_backend(const BackendOptions& options);

}  // namespace gloam::cli
