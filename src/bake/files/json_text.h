// Composes JSON as text. What is carried over from a file keeps its spelling, so nothing unknown is lost or rounded.
#pragma once

#include <algorithm>

#include "io/json.h"

namespace gloam::bake {

/// Each item is JSON text already, or a number.
template <class Items>
std::string json_array(const Items& items) {
    std::string text = "[";
    for (const auto& item : items) text += io::joined(text.size() > 1 ? "," : "", item);
    return text + "]";
}

class JsonObject {
public:
    JsonObject() = default;
    /// Starts with the members of an object; with none if that is missing.
    explicit JsonObject(const io::Json& object) {
        for (const io::Json member : object.members()) members_.emplace_back(member.key(), member.compact());
    }

    /// `value` is JSON text, or a number.
    template <class Value>
    JsonObject& set(std::string_view key, const Value& value) {
        const auto member = std::ranges::find(members_, key, &Member::first);
        (member == members_.end() ? members_.emplace_back(key, "") : *member).second = io::joined(value);
        return *this;
    }
    JsonObject& set(std::string_view key, const JsonObject& object) {
        return object.members_.empty() ? erase(key) : set(key, object.text());
    }
    JsonObject& set_string(std::string_view key, std::string_view text) { return set(key, io::json_string(text)); }
    /// glTF allows no empty array, so with no items the key is left out.
    template <class Items>
    JsonObject& set_array(std::string_view key, const Items& items) {
        return items.empty() ? erase(key) : set(key, json_array(items));
    }

    JsonObject& erase(std::string_view key) {
        std::erase_if(members_, [&](const Member& member) { return member.first == key; });
        return *this;
    }

    JsonObject& sort() {
        std::ranges::sort(members_);
        return *this;
    }

    std::string text() const {
        std::string text = "{";
        for (const auto& [key, value] : members_)
            text += io::joined(text.size() > 1 ? "," : "", io::json_string(key), ':', value);
        return text + "}";
    }

private:
    using Member = std::pair<std::string, std::string>;
    std::vector<Member> members_;
};

/// Adds an item to one of glTF's lists, and returns its index.
inline size_t append(std::vector<std::string>& list, const JsonObject& item) {
    list.push_back(item.text());
    return list.size() - 1;
}

}  // namespace gloam::bake
