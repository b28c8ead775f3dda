// JSON whose every value knows its place in the file. Comments and trailing commas are accepted.
#pragma once

#include <functional>
#include <initializer_list>

#include "geometry/vec2.h"
#include "io/files.h"

namespace gloam::io {

/// A document is a flat list of these, each container followed by its content: keys and values in turn for an object.
struct JsonToken {
    enum class Kind : uint8_t { kNull, kFalse, kTrue, kNumber, kString, kArray, kObject };

    Kind kind = Kind::kNull;
    uint32_t offset = 0;  ///< In the source.
    uint32_t start = 0;   ///< Of a string, in `strings`.
    uint32_t size = 0;    ///< Bytes of a number or a string; tokens inside a container.
};

struct JsonTape {
    const Source* source = nullptr;
    std::vector<JsonToken> tokens;
    std::string strings;
};

/// A value, or the absence of one. Asking for the wrong kind is an error that names the key and its place.
class Json {
public:
    using Kind = JsonToken::Kind;
    class Iterator;
    struct Range;

    Json() = default;
    Json(const JsonTape* tape, uint32_t index, std::string_view key) : tape_(tape), index_(index), key_(key) {}

    /// False for null and for a missing key.
    explicit operator bool() const { return kind() != Kind::kNull; }
    Kind kind() const { return tape_ && !missing_ ? token().kind : Kind::kNull; }
    bool is(Kind wanted) const { return kind() == wanted; }
    /// The key of this member, or of the array that holds this item.
    std::string_view key() const { return key_; }
    Place place() const { return tape_ ? Place{tape_->source, token().offset} : Place{}; }
    /// The place of a member's key.
    Place key_place() const { return {tape_->source, tape_->tokens[index_ - 1].offset}; }

    bool flag() const;
    /// Within the coordinate limit.
    double number() const;
    /// A whole number within bounds.
    int64_t integer(int64_t min, int64_t max) const;
    std::string_view text() const;
    /// From [x, y].
    Vec2 pair() const;
    bool flag(bool otherwise) const { return *this ? flag() : otherwise; }
    double number(double otherwise) const { return *this ? number() : otherwise; }
    std::string_view text(std::string_view otherwise) const { return *this ? text() : otherwise; }
    /// A string's content, or a number or a flag as it was written; empty for anything else.
    std::string_view spelling() const;
    /// The value as JSON on one line, its numbers as they were written.
    std::string compact() const;

    /// A member of an object; missing if it has none such, or if this value is itself missing.
    Json operator[](std::string_view key) const;
    /// Both are empty for null and for a missing key.
    Range items() const;
    Range members() const;

    /// Fails with "KEY must be `expected`, not ...".
    [[noreturn]] void reject(std::string_view expected) const;

private:
    const JsonToken& token() const { return tape_->tokens[index_]; }
    double any_number() const;
    Range content(Kind container, std::string_view expected) const;

    const JsonTape* tape_ = nullptr;
    uint32_t index_ = 0;  ///< If missing, of the object that lacks it.
    bool missing_ = false;
    std::string_view key_;
};

class Json::Iterator {
public:
    Iterator(const Json& container, uint32_t index) : container_(container), index_(index) {}
    Json operator*() const;
    Iterator& operator++();
    bool operator==(const Iterator& other) const { return index_ == other.index_; }

private:
    Json container_;
    uint32_t index_;
};

struct Json::Range {
    Iterator first, last;

    Iterator begin() const { return first; }
    Iterator end() const { return last; }
    bool empty() const { return first == last; }
    size_t size() const {
        size_t count = 0;
        for (Iterator item = first; item != last; ++item) ++count;
        return count;
    }
};

/// A whole parsed file, which must outlive its values.
class JsonDocument {
public:
    explicit JsonDocument(const Source& source);
    JsonDocument(const JsonDocument&) = delete;
    JsonDocument& operator=(const JsonDocument&) = delete;
    Json root() const { return {&tape_, 0, "the file"}; }

private:
    JsonTape tape_;
};

using JsonVisitor = std::function<void(const Json&)>;

/// Hands each member of the root object to `on_member` and then forgets it. For the arrays named in `streamed`,
/// each item first goes to `on_item` and is forgotten, so that they take no memory.
void stream_json(const Source& source, std::initializer_list<std::string_view> streamed, const JsonVisitor& on_member,
                 const JsonVisitor& on_item);

/// The first key of the root object that `is_wanted` accepts, or empty. Reads no further than it must.
std::string find_root_key(const Source& source, const std::function<bool(std::string_view)>& is_wanted);

/// The text as a JSON string. Broken UTF-8 is an error.
std::string json_string(std::string_view text);

}  // namespace gloam::io
