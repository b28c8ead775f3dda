#include "simd/targets.h"

#include <hwy/targets.h>

#include <algorithm>
#include <string_view>

#include "scene/error.h"

namespace gloam {
namespace {

/// In the order of Target.
constexpr std::array kNames{"AVX-512", "AVX2", "SSE4", "NEON", "portable"};
constexpr std::array<int64_t, 4> kHighwayBits{HWY_AVX3, HWY_AVX2, HWY_SSE4, HWY_NEON};

}  // namespace

const char* target_name(size_t rank) {
    const int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
    for (size_t i = 0; i < kNames.size(); ++i) {
        if ((i == size_t(Target::kPortable) || (usable & kHighwayBits[i])) && rank-- == 0) return kNames[i];
    }
    return nullptr;
}

Target target_named(const char* name) {
    std::string offered;
    for (size_t rank = 0; const char* usable = target_name(rank); ++rank) {
        if (!name || std::string_view(name) == usable)
            return Target(std::ranges::find(kNames, usable) - kNames.begin());
        offered.append(rank ? ", " : "").append(usable);
    }
    fail(GLOAM_UNSUPPORTED, "instruction_set is \"", name, "\", but this machine has: ", offered);
}

}  // namespace gloam
