// Choosing among the copies of a function that Highway compiles, one for each instruction set.
// Highway's own dispatch keeps its choice in a global; here each renderer has its own.
#pragma once

#include <array>
#include <cstddef>

namespace gloam {

enum class Target { kAvx512, kAvx2, kSse4, kNeon, kPortable };

/// The name of a target that this build has and this machine can run, best first; null past the last.
const char* target_name(size_t rank);
/// Null means the best. Throws if there is no such name.
Target target_named(const char* name);

}  // namespace gloam

/// A pointer to the target's copy of a function.
#define GLOAM_COPY_FOR(target, function)                                                                         \
    std::array<decltype(HWY_CHOOSE_FALLBACK(function)), 5>{HWY_CHOOSE_AVX3(function), HWY_CHOOSE_AVX2(function), \
                                                           HWY_CHOOSE_SSE4(function), HWY_CHOOSE_NEON(function), \
                                                           HWY_CHOOSE_FALLBACK(function)}[size_t(target)]
