// Reads an OBJ file as a glTF document, so that one path serves both from there on.
#pragma once

#include "bake/files/gltf.h"

namespace gloam::bake {

/// Each object or group becomes a node.
std::unique_ptr<Gltf> gltf_from_obj(const std::string& path, Report& report);

}  // namespace gloam::bake
