#include "bake/files/save.h"

#include <filesystem>

#include "bake/files/glb_writer.h"
#include "bake/preview.h"
#include "io/picture.h"

namespace gloam::bake {
namespace {

void require_extension(const std::string& path, const std::string& extension) {
    if (io::extension_of(path) != extension)
        io::refuse(GLOAM_BAD_ARGUMENT, "cannot write " + path + ": the name must end in " + extension);
}

std::filesystem::path resolved(const std::string& path) {
    std::error_code error;
    return std::filesystem::weakly_canonical(std::filesystem::absolute(path, error), error);
}

}  // namespace

Outputs::Outputs(const ModelFile& file, const std::string& glb_path, const char* preview_path) : file_(file) {
    require_extension(glb_path, ".glb");
    glb_.emplace(glb_path, file.report.inputs);
    map_.emplace(std::filesystem::path(glb_path).replace_extension(".png").string(), file.report.inputs);
    if (!preview_path) return;
    require_extension(preview_path, ".png");
    if (resolved(preview_path) == resolved(map_->path()))
        io::refuse(GLOAM_BAD_ARGUMENT, io::joined("cannot write the preview to ", preview_path,
                                                  ": the map goes there; choose another name"));
    preview_.emplace(preview_path, file.report.inputs);
}

void Outputs::save(const Model& model, const Baked& baked) {
    Jobs(baked.options).run(2, [&](size_t job) {
        if (job == 0)
            io::write_image(*map_, baked.map.image());
        else
            write_glb(file_, baked, *glb_);
        (job == 0 ? map_ : glb_)->finish();
    });
    if (preview_) {
        Bitmap sheet{1920, 1120, {}};
        sheet.pixels.resize(size_t(sheet.width) * sheet.height);
        draw_preview(model, baked, sheet.image());
        io::write_image(*preview_, sheet.image());
        preview_->commit();
    }
    map_->commit();
    glb_->commit();
}

}  // namespace gloam::bake
