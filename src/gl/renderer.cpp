#include "gl/renderer.h"

#include "api/validate.h"
#include "gl/saved_state.h"

namespace gloam {

void GlRenderer::render(const Scene& scene, const gloam_view* view, GLuint texture) {
    const SavedState saved(gl_);
    const BoundTexture target(gl_, texture);
    gl_.ProgramUniform1i(lights_.program(), GLOAM_FORMAT_LOCATION, target.format);
    lights_.draw(scene, validated(view, target.width, target.height), target.width, target.height);
}

}  // namespace gloam
