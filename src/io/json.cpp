#include "io/json.h"

#include <rapidjson/error/en.h>
#include <rapidjson/memorystream.h>
#include <rapidjson/reader.h>
#include <rapidjson/stringbuffer.h>
#include <rapidjson/writer.h>

namespace gloam::io {
namespace {

using Kind = JsonToken::Kind;

bool is_container(const JsonToken& token) { return token.kind >= Kind::kArray; }

/// Records RapidJSON's events on a tape. `on_value` hears of each finished value down to a depth of two.
class Recorder : public rapidjson::BaseReaderHandler<rapidjson::UTF8<>, Recorder> {
public:
    using Listener = std::function<void(uint32_t index, size_t depth)>;

    Recorder(JsonTape& tape, Listener on_value)
        : tape_(tape), text_(tape.source->text), stream_(text_.data(), text_.size()), on_value_(std::move(on_value)) {}

    /// Hears of each key of the root object as soon as it is read, and returns true to stop.
    std::function<bool(std::string_view)> stops_at_key;

    void run() {
        constexpr unsigned kFlags = rapidjson::kParseValidateEncodingFlag | rapidjson::kParseCommentsFlag |
                                    rapidjson::kParseTrailingCommasFlag | rapidjson::kParseNumbersAsStringsFlag;
        const rapidjson::ParseResult result = rapidjson::Reader().Parse<kFlags>(stream_, *this);
        const Place place{tape_.source, result.IsError() ? result.Offset() : stream_.Tell()};
        if (result.Code() == rapidjson::kParseErrorTermination) return;
        if (!result.IsError() && place.offset < text_.size()) place.fail("bad JSON: a zero byte");
        if (!result.IsError()) return;
        if (trimmed(text_).empty()) place.fail("the file is empty");
        if (place.offset >= text_.size()) place.fail("bad JSON: the file ends too soon");
        if (result.Code() == rapidjson::kParseErrorStringInvalidEncoding) place.fail("the text is not UTF-8");
        place.fail("bad JSON: ", rapidjson::GetParseError_En(result.Code()));
    }

    bool Null() { return finish(add(Kind::kNull)); }
    bool Bool(bool value) { return finish(add(value ? Kind::kTrue : Kind::kFalse)); }
    bool RawNumber(const char*, rapidjson::SizeType, bool) {
        const uint32_t index = add(Kind::kNumber);
        tape_.tokens[index].size = uint32_t(read_ - tape_.tokens[index].offset);
        return finish(index);
    }
    bool String(const char* text, rapidjson::SizeType size, bool) { return finish(add_string({text, size})); }
    bool Key(const char* text, rapidjson::SizeType size, bool) {
        add_string({text, size});
        return !(stops_at_key && open_.size() == 1 && stops_at_key({text, size}));
    }
    bool StartObject() { return open(Kind::kObject); }
    bool StartArray() { return open(Kind::kArray); }
    bool EndObject(rapidjson::SizeType) { return close(); }
    bool EndArray(rapidjson::SizeType) { return close(); }

private:
    /// RapidJSON tells only where a token ends, so its start is found past the gap after the one before.
    size_t next_token() const {
        for (size_t at = read_;; ++at) {
            if (text_[at] == '/') {
                at = text_[at + 1] == '/' ? text_.find('\n', at) : text_.find("*/", at + 2) + 1;
            } else if (static_cast<unsigned char>(text_[at]) > ' ' && text_[at] != ',' && text_[at] != ':') {
                return at;
            }
        }
    }

    uint32_t add(Kind kind) {
        tape_.tokens.push_back({kind, uint32_t(next_token()), uint32_t(tape_.strings.size()), 0});
        read_ = stream_.Tell();
        return uint32_t(tape_.tokens.size() - 1);
    }

    uint32_t add_string(std::string_view text) {
        const uint32_t index = add(Kind::kString);
        tape_.tokens[index].size = uint32_t(text.size());
        tape_.strings += text;
        return index;
    }

    bool open(Kind kind) {
        open_.push_back(add(kind));
        if (open_.size() > GLOAM_MAX_NESTING) {
            Place{tape_.source, read_ - 1}.refuse(GLOAM_OVER_LIMIT,
                                                  joined("the limit is ", GLOAM_MAX_NESTING, " levels of nesting"));
        }
        return true;
    }

    bool close() {
        const uint32_t index = open_.back();
        open_.pop_back();
        read_ = stream_.Tell();
        tape_.tokens[index].size = uint32_t(tape_.tokens.size()) - index - 1;
        return finish(index);
    }

    bool finish(uint32_t index) {
        if (on_value_ && open_.size() <= 2) on_value_(index, open_.size());
        return true;
    }

    JsonTape& tape_;
    std::string_view text_;
    rapidjson::MemoryStream stream_;
    Listener on_value_;
    std::vector<uint32_t> open_;
    size_t read_ = 0;
};

void forget_from(JsonTape& tape, uint32_t index) {
    tape.strings.resize(tape.tokens[index].start);
    tape.tokens.resize(index);
}

/// While each member of the root is forgotten in turn, the current one's key and value are always here.
constexpr uint32_t kMemberKey = 1, kMemberValue = 2;

std::string_view member_key(const JsonTape& tape) {
    const Json root(&tape, 0, "the file");
    if (!root.is(Kind::kObject)) root.reject("a JSON object");
    return tape.tokens.size() > kMemberKey ? Json(&tape, kMemberKey, {}).text() : "";
}

}  // namespace

bool Json::flag() const {
    if (!is(Kind::kTrue) && !is(Kind::kFalse)) reject("true or false");
    return is(Kind::kTrue);
}

double Json::number() const {
    const double value = any_number();
    if (std::abs(value) > GLOAM_MAX_COORDINATE) {
        place().refuse(GLOAM_OVER_LIMIT, joined(key_, " is ", value, ", past the limit of 1e9"));
    }
    return value;
}

double Json::any_number() const {
    const auto value = is(Kind::kNumber) ? parse_number(spelling()) : std::nullopt;
    if (!value) reject(is(Kind::kNumber) ? "a number that a double can hold" : "a number");
    return *value;
}

int64_t Json::integer(int64_t min, int64_t max) const {
    // A map holds millions of these, and digits alone are several times quicker to read than a double.
    const std::string_view digits = is(Kind::kNumber) ? spelling() : "";
    int64_t plain = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), plain);
    const double value = error == std::errc() && end == digits.data() + digits.size() ? double(plain) : any_number();
    if (value < double(min) || value > double(max) || value != std::floor(value)) {
        reject(joined("a whole number from ", min, " to ", max));
    }
    return int64_t(value);
}

std::string_view Json::text() const {
    if (!is(Kind::kString)) reject("a string");
    return spelling();
}

Vec2 Json::pair() const {
    if (!is(Kind::kArray) || token().size != 2) reject("[x, y]");
    return {Json(tape_, index_ + 1, key_).number(), Json(tape_, index_ + 2, key_).number()};
}

std::string_view Json::spelling() const {
    switch (kind()) {
        case Kind::kFalse: return "false";
        case Kind::kTrue: return "true";
        case Kind::kNumber: return std::string_view(tape_->source->text).substr(token().offset, token().size);
        case Kind::kString: return std::string_view(tape_->strings).substr(token().start, token().size);
        default: return {};
    }
}

std::string Json::compact() const {
    if (!*this) return "null";
    if (is(Kind::kString)) return json_string(text());
    if (!is_container(token())) return std::string(spelling());
    const bool object = is(Kind::kObject);
    std::string text = object ? "{" : "[";
    for (const Json child : object ? members() : items()) {
        if (text.size() > 1) text += ", ";
        if (object) text += json_string(child.key()) + ": ";
        text += child.compact();
    }
    return text + (object ? "}" : "]");
}

Json Json::operator[](std::string_view key) const {
    for (const Json member : members()) {
        if (member.key_ == key) return member;
    }
    Json missing(tape_, index_, key);
    missing.missing_ = true;
    return missing;
}

Json::Range Json::items() const { return content(Kind::kArray, "an array"); }

Json::Range Json::members() const { return content(Kind::kObject, "an object"); }

Json::Range Json::content(Kind container, std::string_view expected) const {
    if (!*this) return {{*this, 0}, {*this, 0}};
    if (!is(container)) reject(expected);
    return {{*this, index_ + 1}, {*this, index_ + 1 + token().size}};
}

void Json::reject(std::string_view expected) const {
    if (missing_) place().fail(in_quotes(key_), " is missing");
    const std::string found = is(Kind::kString) ? in_quotes(text()) : compact();
    constexpr size_t kLongest = 60;
    place().fail(key_, " must be ", expected, ", not ", found.substr(0, kLongest),
                 found.size() > kLongest ? "..." : "");
}

Json Json::Iterator::operator*() const {
    const JsonTape* tape = container_.tape_;
    if (container_.is(Kind::kArray)) return {tape, index_, container_.key_};
    return {tape, index_ + 1, Json(tape, index_, {}).spelling()};
}

Json::Iterator& Json::Iterator::operator++() {
    if (container_.is(Kind::kObject)) ++index_;
    const JsonToken& value = container_.tape_->tokens[index_];
    index_ += 1 + (is_container(value) ? value.size : 0);
    return *this;
}

JsonDocument::JsonDocument(const Source& source) {
    tape_.source = &source;
    Recorder(tape_, nullptr).run();
}

void stream_json(const Source& source, std::initializer_list<std::string_view> streamed, const JsonVisitor& on_member,
                 const JsonVisitor& on_item) {
    JsonTape tape{&source, {}, {}};
    Recorder(tape, [&](uint32_t index, size_t depth) {
        const Json value(&tape, index, member_key(tape));
        if (depth == 1) {
            on_member(value);
            forget_from(tape, kMemberKey);
        } else if (depth == 2 && tape.tokens[kMemberValue].kind == Kind::kArray &&
                   std::find(streamed.begin(), streamed.end(), value.key()) != streamed.end()) {
            on_item(value);
            forget_from(tape, index);
        }
    }).run();
}

std::string find_root_key(const Source& source, const std::function<bool(std::string_view)>& is_wanted) {
    JsonTape tape{&source, {}, {}};
    std::string found;
    Recorder recorder(tape, [&](uint32_t index, size_t) { forget_from(tape, index); });
    recorder.stops_at_key = [&](std::string_view key) {
        if (is_wanted(key)) found = key;
        return !found.empty();
    };
    recorder.run();
    return found;
}

std::string json_string(std::string_view text) {
    using Utf8 = rapidjson::UTF8<>;
    rapidjson::StringBuffer buffer;
    rapidjson::Writer<rapidjson::StringBuffer, Utf8, Utf8, rapidjson::CrtAllocator,
                      rapidjson::kWriteValidateEncodingFlag>
        writer(buffer);
    // The check reads all of a sequence that the text may have cut short.
    const std::string padded = joined(text, std::string_view("\0\0\0", 3));
    if (!writer.String(padded.data(), rapidjson::SizeType(text.size()))) {
        refuse(GLOAM_BAD_ARGUMENT, in_quotes(text) + " is not UTF-8");
    }
    return {buffer.GetString(), buffer.GetSize()};
}

}  // namespace gloam::io
