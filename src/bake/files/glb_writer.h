// Writes a baked model back, changing only what the map needs.
#pragma once

#include "bake/bake.h"
#include "bake/files/model_file.h"

namespace gloam::bake {

void write_glb(const ModelFile& file, const Baked& baked, io::OutputFile& output);

}  // namespace gloam::bake
