// Names and numbers as people write them.
#pragma once

#include <charconv>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace gloam::io {

/// Equal for names that differ only in letter case or in how their accents are encoded.
std::string folded(std::string_view name);
bool same_name(std::string_view a, std::string_view b);
std::string_view trimmed(std::string_view text);

/// Safe for a terminal: control characters and broken UTF-8 become \xNN.
std::string printable(std::string_view text);
/// In quotation marks, and cut short if long.
std::string in_quotes(std::string_view text);
/// "a, b, c and 7 more", or "none".
std::string listed(const std::vector<std::string>& items, size_t most = 12);

/// The whole text as one finite number, whatever the locale.
std::optional<double> parse_number(std::string_view text);
/// Numbers parted by commas or white space; empty if there is anything else.
std::vector<double> parse_numbers(std::string_view text);

/// The parts, joined. Numbers take the shortest form that reads back exactly.
template <class... Parts>
std::string joined(const Parts&... parts) {
    std::string text;
    const auto append = [&]<class Part>(const Part& part) {
        if constexpr (std::is_arithmetic_v<Part> && !std::is_same_v<Part, char>) {
            char digits[32];
            const bool whole = part > Part(0) && double(part) < 1e15 && Part(uint64_t(part)) == part;
            // Left to itself, to_chars writes 100000 as 1e+05.
            const auto end = whole ? std::to_chars(digits, std::end(digits), uint64_t(part))
                                   : std::to_chars(digits, std::end(digits), part);
            text.append(digits, end.ptr);
        } else {
            text += part;
        }
    };
    (append(parts), ...);
    return text;
}

/// "1 wall", "2 walls".
std::string counted(size_t count, std::string_view noun);

}  // namespace gloam::io
