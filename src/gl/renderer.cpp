#include "gl/renderer.h"

#include "api/validate.h"
#include "gl/saved_state.h"

namespace gloam {

void GlRenderer::render(const Scene& scene, const gloam_view* view, GLuint texture) {
    const SavedState saved(gl_);
    const BoundTexture target(gl_, texture);
    lights_.draw(scene, validated(view, target.width, target.height), target.width, target.height,
                 [&](GLuint program) { gl_.ProgramUniform1i(program, GLOAM_FORMAT_LOCATION, target.format); });
}

}  // namespace gloam
