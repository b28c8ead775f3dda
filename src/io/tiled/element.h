// Tiled's XML and JSON hold the same things under nearly the same names. This reads either.
#pragma once

#include <pugixml.hpp>

#include "io/map/map.h"

namespace gloam::io::tiled {

/// An XML element or a JSON object; false if there is none.
class Element {
public:
    Element() = default;
    Element(pugi::xml_node node, const Source* source) : node_(node), source_(source) {}
    Element(const Json& json) : json_(json), source_(json.place().source) {}

    explicit operator bool() const { return node_ || json_; }
    bool is_xml() const { return bool(node_); }
    const pugi::xml_node& xml() const { return node_; }
    const Json& json() const { return json_; }
    Place place() const;

    bool has(const char* name) const;
    std::string_view text(const char* name, std::string_view otherwise = {}) const;
    /// Within the coordinate limit.
    double number(const char* name, double otherwise = 0) const;
    /// An error if it is missing and there is no `otherwise`.
    int64_t integer(const char* name, int64_t min, int64_t max, std::optional<int64_t> otherwise = {}) const;
    bool flag(const char* name, bool otherwise) const;
    std::optional<HexColor> color(const char* name) const;
    /// The index of its value in `names`, of which the first is the default.
    size_t choice(const char* name, std::initializer_list<std::string_view> names) const;

    Element child(const char* name) const;
    /// The XML elements with one of these space-separated tags, or the items of this JSON array.
    std::vector<Element> children(std::string_view tags, const char* key) const;

    /// Tiled 1.9 alone says "class" for objects and tiles; layers always do.
    std::string_view class_name() const { return text("class", text("type")); }
    /// Members of a class property count as properties of their own.
    Properties properties() const;

private:
    [[noreturn]] void reject(const char* name, const std::string& expected) const;

    pugi::xml_node node_;
    Json json_;
    const Source* source_ = nullptr;
};

/// From a JSON array of {name, value}, or from the plain object that Tiled wrote before 1.2.
Properties json_properties(const Json& properties);

/// A parsed file, which must outlive its elements.
class Document {
public:
    /// `kind` is the root's tag: map, tileset or template.
    Document(const Source& source, std::string_view kind);
    const Element& root() const { return root_; }

private:
    pugi::xml_document xml_;
    std::optional<JsonDocument> json_;
    Element root_;
};

}  // namespace gloam::io::tiled
