// Between RGBA8 and BGRA8.
#pragma once

#include <bit>
#include <cstdint>
#include <span>

namespace gloam {

template <class Word>
void swap_red_and_blue(std::span<Word> pixels) {
    for (Word& pixel : pixels)
        pixel = Word((uint32_t(pixel) & 0xFF00FF00) | std::rotl(uint32_t(pixel) & 0x00FF00FF, 16));
}

}  // namespace gloam
