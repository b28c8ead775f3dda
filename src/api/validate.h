// Checks on what callers pass in. Each throws an Error that names the field and what it must be.
#pragma once

#include <gloam/gloam.h>

#include <cstring>

#include "scene/error.h"

namespace gloam {

template <class Value>
Value& required(Value* pointer, const char* name) {
    if (!pointer) fail(GLOAM_BAD_ARGUMENT, name, " is null");
    return *pointer;
}

/// The bits of a caller's enum, which in C may be any int.
template <class Enum>
uint32_t enum_bits(const Enum& value) {
    static_assert(sizeof(Enum) == sizeof(uint32_t));
    uint32_t bits = 0;
    std::memcpy(&bits, &value, sizeof bits);
    return bits;
}

/// Returns the size of the caller's struct, which an older header may have made smaller than ours.
template <class Def>
size_t checked_size(const Def* def, const char* name) {
    const uint32_t size = required(def, name).struct_size;
    if (size < 2 * sizeof(uint32_t) || size > sizeof(Def)) {
        fail(GLOAM_BAD_ARGUMENT, name, " has a struct_size of ", size,
             ": start it from its _defaults function, with a header no newer than the library");
    }
    return size;
}

/// The caller's struct, with defaults for the fields that it does not know.
template <class Def>
Def completed(const Def* def, Def defaults, const char* name) {
    std::memcpy(&defaults, def, checked_size(def, name));
    defaults.struct_size = sizeof(Def);
    return defaults;
}

/// Fills in as much of the caller's struct as it knows.
template <class Def>
void hand_back(Def value, Def* def, const char* name) {
    value.struct_size = uint32_t(checked_size(def, name));
    std::memcpy(def, &value, value.struct_size);
}

void check_number(const char* name, double value, double min, double max);
void check_rect(const char* name, gloam_rect rect);

gloam_light_def validated(const gloam_light_def* light);
gloam_occluder_def validated(const gloam_occluder_def* occluder);
gloam_glow_def validated(const gloam_glow_def* glow);
gloam_look validated(const gloam_look* look);
gloam_composite_def validated(const gloam_composite_def* composite);
gloam_environment validated(const gloam_environment* environment);
/// Null gives the defaults.
gloam_renderer_def validated(const gloam_renderer_def* renderer);
/// A null view becomes the one in which pixel positions are world positions.
gloam_view validated(const gloam_view* view, int32_t width, int32_t height);
/// The result's stride is never zero.
gloam_image validated(const gloam_image* image, const char* name);
gloam_image validated_8_bit(const gloam_image* image, const char* name);
void check_image_size(const char* name, int32_t width, int32_t height);
void check_same_size(const char* name, int width, int height, int out_width, int out_height);
/// That of a composite.
void check_light_map(int width, int height, int out_width, int out_height, bool has_feet, bool is_output);

}  // namespace gloam
