// Writes the files of a bake, all or none.
#pragma once

#include <optional>

#include "bake/bake.h"
#include "bake/files/model_file.h"

namespace gloam::bake {

/// Creating this checks that the files can be written. They appear only with `save`.
class Outputs {
public:
    /// `preview_path` may be null.
    Outputs(const ModelFile& file, const std::string& glb_path, const char* preview_path);
    void save(const Model& model, const Baked& baked);

private:
    const ModelFile& file_;
    std::optional<io::OutputFile> glb_, map_, preview_;
};

}  // namespace gloam::bake
