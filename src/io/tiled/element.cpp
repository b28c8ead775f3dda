#include "io/tiled/element.h"

namespace gloam::io::tiled {
namespace {

using Kind = Json::Kind;

void add_json_value(Properties& properties, std::string_view name, const Json& value) {
    if (!value.is(Kind::kObject))
        return properties.push_back({std::string(name), std::string(value.spelling()), value.place()});
    for (const Json member : value.members()) add_json_value(properties, member.key(), member);
}

/// pugixml does not recurse, but our readers do.
void check_nesting(const pugi::xml_document& document, const Source& source) {
    struct Walker : pugi::xml_tree_walker {
        pugi::xml_node too_deep;
        bool for_each(pugi::xml_node& node) override {
            if (depth() >= GLOAM_MAX_NESTING && node.type() == pugi::node_element) too_deep = node;
            return !too_deep;
        }
    } walker;
    document.root().traverse(walker);
    if (!walker.too_deep) return;
    Element(walker.too_deep, &source)
        .place()
        .refuse(GLOAM_OVER_LIMIT, joined("the limit is ", GLOAM_MAX_NESTING, " levels of nesting"));
}

}  // namespace

Place Element::place() const {
    return is_xml() ? Place{source_, size_t(std::max<ptrdiff_t>(node_.offset_debug() - 1, 0))} : json_.place();
}

bool Element::has(const char* name) const { return is_xml() ? bool(node_.attribute(name)) : bool(json_[name]); }

std::string_view Element::text(const char* name, std::string_view otherwise) const {
    if (!has(name)) return otherwise;
    if (is_xml()) return node_.attribute(name).value();
    const Json value = json_[name];
    if (value.is(Kind::kArray) || value.is(Kind::kObject)) value.reject("a single value");
    return value.spelling();
}

void Element::reject(const char* name, const std::string& expected) const {
    if (!has(name)) place().fail(in_quotes(name), " is missing");
    (is_xml() ? place() : json_[name].place()).fail(name, " must be ", expected, ", not ", in_quotes(text(name)));
}

double Element::number(const char* name, double otherwise) const {
    if (!has(name)) return otherwise;
    const auto value = parse_number(text(name));
    if (!value) reject(name, "a number");
    if (std::abs(*value) > GLOAM_MAX_COORDINATE) reject(name, "within the limit of 1e9");
    return *value;
}

int64_t Element::integer(const char* name, int64_t min, int64_t max, std::optional<int64_t> otherwise) const {
    if (otherwise && !has(name)) return *otherwise;
    const auto value = parse_number(text(name));
    if (!value || *value < double(min) || *value > double(max) || *value != std::floor(*value)) {
        reject(name, joined("a whole number from ", min, " to the limit of ", max));
    }
    return int64_t(*value);
}

bool Element::flag(const char* name, bool otherwise) const {
    return has(name) ? choice(name, {"0", "1", "false", "true"}) % 2 == 1 : otherwise;
}

std::optional<HexColor> Element::color(const char* name) const {
    const auto value = HexColor::parse(text(name));
    if (!value && !text(name).empty()) reject(name, "a colour, as #rrggbb or #aarrggbb");
    return value;
}

size_t Element::choice(const char* name, std::initializer_list<std::string_view> names) const {
    const std::string value = folded(text(name));
    const auto* const found = std::find(names.begin(), names.end(), value);
    if (found == names.end() && !value.empty()) reject(name, "one of " + listed({names.begin(), names.end()}));
    return value.empty() ? 0 : size_t(found - names.begin());
}

Element Element::child(const char* name) const { return is_xml() ? Element(node_.child(name), source_) : json_[name]; }

std::vector<Element> Element::children(std::string_view tags, const char* key) const {
    std::vector<Element> found;
    const std::string spaced = joined(' ', tags, ' ');
    for (const pugi::xml_node node : node_.children()) {
        if (spaced.find(joined(' ', node.name(), ' ')) != std::string::npos) found.emplace_back(node, source_);
    }
    for (const Json item : json_[key].items()) found.emplace_back(item);
    return found;
}

Properties Element::properties() const {
    if (!is_xml()) return json_properties(json_["properties"]);
    Properties properties;
    for (const Element& property : child("properties").children("property", "")) {
        if (property.text("type") == "class") {
            const Properties members = property.properties();
            properties.insert(properties.end(), members.begin(), members.end());
        } else {
            const std::string_view value = property.text("value", property.node_.child_value());
            properties.push_back({std::string(property.text("name")), std::string(value), property.place()});
        }
    }
    return properties;
}

Properties json_properties(const Json& properties) {
    Properties found;
    if (properties.is(Kind::kObject)) {
        add_json_value(found, "", properties);
    } else {
        for (const Json property : properties.items())
            add_json_value(found, property["name"].text(), property["value"]);
    }
    return found;
}

Document::Document(const Source& source, std::string_view kind) {
    if (!source.is_xml()) {
        root_ = json_.emplace(source).root();
        const std::string_view type = root_.text("type", kind);
        if (!root_ || type != kind) root_.place().fail("expected a Tiled ", kind, ", not a ", in_quotes(type));
        return;
    }
    const auto result = xml_.load_buffer(source.text.data(), source.text.size());
    if (result.status == pugi::status_out_of_memory) throw std::bad_alloc();
    if (!result) Place{&source, size_t(result.offset)}.fail("bad XML: ", result.description());
    check_nesting(xml_, source);
    root_ = Element(xml_.document_element(), &source);
    if (root_.xml().name() != kind)
        root_.place().fail("expected a Tiled ", kind, ", not a ", in_quotes(root_.xml().name()));
}

}  // namespace gloam::io::tiled
