#include "io/text.h"

#include <utf8proc.h>

#include <algorithm>
#include <cmath>
#include <memory>

namespace gloam::io {
namespace {

constexpr std::string_view kSpace = " \t\r\n";

const utf8proc_uint8_t* bytes_of(std::string_view text) {
    return reinterpret_cast<const utf8proc_uint8_t*>(text.data());
}

}  // namespace

std::string folded(std::string_view name) {
    if (std::all_of(name.begin(), name.end(), [](unsigned char letter) { return letter < 0x80; })) {
        std::string lower(name);
        for (char& letter : lower) letter = letter >= 'A' && letter <= 'Z' ? char(letter + 'a' - 'A') : letter;
        return lower;
    }
    utf8proc_uint8_t* mapped = nullptr;
    const auto size = utf8proc_map(bytes_of(name), utf8proc_ssize_t(name.size()), &mapped,
                                   utf8proc_option_t(UTF8PROC_COMPOSE | UTF8PROC_CASEFOLD));
    const std::unique_ptr<void, void (*)(void*)> owner(mapped, std::free);
    return size < 0 ? std::string(name) : std::string(mapped, mapped + size);
}

bool same_name(std::string_view a, std::string_view b) { return a == b || folded(a) == folded(b); }

std::string_view trimmed(std::string_view text) {
    text.remove_prefix(std::min(text.find_first_not_of(kSpace), text.size()));
    return text.substr(0, text.find_last_not_of(kSpace) + 1);
}

std::string printable(std::string_view text) {
    std::string safe;
    while (!text.empty()) {
        utf8proc_int32_t code = 0;
        auto size = utf8proc_iterate(bytes_of(text), utf8proc_ssize_t(text.size()), &code);
        if (size < 1 || utf8proc_category(code) == UTF8PROC_CATEGORY_CC) {
            constexpr std::string_view kHex = "0123456789abcdef";
            safe += {'\\', 'x', kHex[*bytes_of(text) >> 4], kHex[*bytes_of(text) & 15]};
            size = 1;
        } else {
            safe += text.substr(0, size);
        }
        text.remove_prefix(size);
    }
    return safe;
}

std::string in_quotes(std::string_view text) {
    constexpr size_t kLongest = 120;
    return joined('"', text.substr(0, kLongest), text.size() > kLongest ? "...\"" : "\"");
}

std::string listed(const std::vector<std::string>& items, size_t most) {
    if (items.empty()) return "none";
    std::string text = items[0];
    for (size_t i = 1; i < std::min(items.size(), most); ++i) text += ", " + items[i];
    return items.size() > most ? joined(text, " and ", items.size() - most, " more") : text;
}

std::string counted(size_t count, std::string_view noun) { return joined(count, ' ', noun, count == 1 ? "" : "s"); }

std::optional<double> parse_number(std::string_view text) {
    text = trimmed(text);
    if (text.starts_with('+')) text.remove_prefix(1);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || end != text.data() + text.size() || !std::isfinite(value)) return {};
    return value;
}

std::vector<double> parse_numbers(std::string_view text) {
    std::vector<double> numbers;
    for (text = trimmed(text); !text.empty();) {
        const size_t end = std::min(text.find_first_of(", \t\r\n"), text.size());
        const auto number = parse_number(text.substr(0, end));
        if (!number) return {};
        numbers.push_back(*number);
        text = trimmed(text.substr(end));
        if (text.starts_with(',')) text = trimmed(text.substr(1));
    }
    return numbers;
}

}  // namespace gloam::io
