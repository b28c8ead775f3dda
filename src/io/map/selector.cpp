#include "io/map/selector.h"

#include <array>

namespace gloam::io {
namespace {

using Origin = Traits::Origin;
using Words = std::vector<std::string>;

constexpr std::array<std::string_view, 9> kKinds{"layer", "class",   "property", "value", "entity",
                                                 "name",  "tileset", "id",       "tile"};

// Each list is of singular words, with a space on either side of each.
constexpr std::string_view kWallWords =
    " wall collision collider collide collidable solid obstacle occluder blocker blocking blocked platform caster ";
/// Materials that are walls where an IntGrid has them, though a floor of tiles may bear the same names.
constexpr std::string_view kRockWords = " rock stone brick dirt ";
/// Things that stop a player but not light, and layers that only decorate walls.
constexpr std::string_view kOpenWords =
    " water lava pit hole ladder rope oneway one spike hazard coin trigger sensor spawn location path event floor"
    " grass air empty no non not deco decor decoration top shadow shading background bg back paper ";
/// Names of properties that mark a wall when true, without their spaces and underscores.
constexpr std::string_view kWallProperties =
    " collides collide collision collidable collider solid issolid wall iswall blocked blocking blocks blockslight"
    " blocklight blockssight opaque occluder obstacle castsshadow castshadow castsshadows castshadows ";
constexpr std::string_view kLightWords = " light pointlight spotlight lightsource ";

bool has(std::string_view list, std::string_view word) { return list.find(joined(' ', word, ' ')) != list.npos; }

/// "OneWay_platforms2" gives one, way, platform.
Words words_of(std::string_view name) {
    const auto is_upper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    const auto is_lower = [](char letter) { return (letter >= 'a' && letter <= 'z') || (letter & 0x80) != 0; };
    Words words;
    for (size_t start = 0, end = 0; start < name.size(); start = std::max(end, start + 1)) {
        for (end = start; end < name.size() && is_upper(name[end]);) ++end;
        while (end < name.size() && is_lower(name[end])) ++end;
        if (end == start) continue;
        std::string& word = words.emplace_back(folded(name.substr(start, end - start)));
        if (word.ends_with('s') && !word.ends_with("ss")) word.pop_back();
    }
    return words;
}

/// Folded, with letters alone.
std::string squeezed(std::string_view name) {
    std::string letters = folded(name);
    std::erase_if(letters, [](char letter) { return letter == ' ' || letter == '_' || letter == '-'; });
    return letters;
}

bool mentions(std::string_view name, std::string_view list) {
    // Without the capitals that part its words, "collisionlayer" is still a collision layer.
    const std::string lower = folded(name);
    const bool suffixed = lower.ends_with("layer") && mentions(name.substr(0, name.size() - 5), list);
    const auto any = [&](const Words& words) {
        return std::any_of(words.begin(), words.end(), [&](const std::string& word) { return has(list, word); });
    };
    return suffixed || any(words_of(name)) || any(words_of(lower));
}

bool names_wall(std::string_view name) { return mentions(name, kWallWords) && !mentions(name, kOpenWords); }

bool is_true(std::string_view value) {
    const std::string text = folded(trimmed(value));
    return text != "false" && text != "no" && parse_number(text) != 0.0;
}

bool any_named(const Words& names, std::string_view wanted) {
    return std::any_of(names.begin(), names.end(), [&](const std::string& name) { return same_name(name, wanted); });
}

std::string class_kind(const Traits& traits) {
    return traits.origin == Origin::kValue ? "value:" : traits.origin == Origin::kEntity ? "entity:" : "class:";
}

/// The nearest property that says whether this is a wall: its own before its layer's.
const Property* wall_property(const Candidate& candidate) {
    for (const Properties* properties : {&candidate.part.traits.properties, &candidate.layer.traits.properties}) {
        const Property* found = nullptr;
        for (const Property& property : *properties) {
            if (!has(kWallProperties, squeezed(property.name))) continue;
            // "solid" and "opaque" may disagree, as for a window; then either one's false lets the light through.
            const bool overridden = find_custom(*properties, property.name) != &property;
            if (!overridden && (!found || !is_true(property.value))) found = &property;
        }
        if (found) return found;
    }
    return nullptr;
}

/// In a list of numbers and ranges, such as "3,10-14".
bool is_listed(double number, std::string_view list) {
    for (size_t start = 0; start <= list.size();) {
        const std::string_view item = trimmed(list.substr(start, list.find(',', start) - start));
        const size_t dash = item.find('-', 1);
        const auto low = parse_number(trimmed(item.substr(0, dash)));
        const auto high = dash == item.npos ? low : parse_number(trimmed(item.substr(dash + 1)));
        if (low && high && number >= *low && number <= *high) return true;
        start = std::min(list.find(',', start), list.size()) + 1;
    }
    return false;
}

bool term_matches(std::string_view kind, const std::string& name, const Candidate& candidate) {
    const Traits& traits = candidate.part.traits;
    const auto is_number = [&](std::optional<int64_t> number) { return number && is_listed(double(*number), name); };
    if (kind == "layer") return any_named(candidate.layer.names, name);
    if (kind == "class") return any_named(traits.classes, name) || any_named(candidate.layer.traits.classes, name);
    if (kind == "entity") return traits.origin == Origin::kEntity && any_named(traits.classes, name);
    if (kind == "value")
        return traits.origin == Origin::kValue && (any_named(traits.classes, name) || is_number(traits.tile));
    if (kind == "name") return !traits.name.empty() && same_name(traits.name, name);
    if (kind == "tileset") return !traits.tileset.empty() && same_name(traits.tileset, name);
    if (kind == "id") return is_number(traits.id);
    if (kind == "tile") return traits.origin != Origin::kValue && is_number(traits.tile);
    if (kind == "property") {
        const size_t equals = name.find('=');
        const Property* property = candidate.property(trimmed(std::string_view(name).substr(0, equals)));
        if (!property || equals == name.npos) return property && is_true(property->value);
        const std::string_view wanted = trimmed(std::string_view(name).substr(equals + 1));
        return same_name(property->value, wanted) ||
               (parse_number(wanted) && parse_number(wanted) == parse_number(property->value));
    }
    if (name == "auto") return !guess_wall(candidate).empty();
    if (name == "shapes" && traits.is_collision_shape) return true;
    return name != "none" && std::any_of(kKinds.begin(), kKinds.end() - 2,
                                         [&](std::string_view each) { return term_matches(each, name, candidate); });
}

/// The kind with which `text` begins, or empty.
std::string_view kind_of(std::string_view text) {
    const std::string_view head = trimmed(text.substr(0, text.find(':')));
    const auto* const kind = std::find(kKinds.begin(), kKinds.end(), head);
    return kind == kKinds.end() || text.find(':') == text.npos ? std::string_view() : *kind;
}

}  // namespace

const Property* Candidate::property(std::string_view name) const {
    const Property* own = find_custom(part.traits.properties, name);
    return own ? own : find_custom(layer.traits.properties, name);
}

bool Candidate::flag(std::string_view name) const { return property(name) && is_true(property(name)->value); }

bool Candidate::is_light() const {
    const Traits& traits = part.traits;
    if (traits.origin == Origin::kValue) return false;
    const auto names_light = [&](const std::string& name) {
        // Entities are named freely, as "CeilingLight"; "LightSwitch" is not one.
        const Words words = words_of(name);
        return has(kLightWords, squeezed(name)) ||
               (traits.origin == Origin::kEntity && !words.empty() && has(" light lamp torch lantern ", words.back()));
    };
    return std::any_of(traits.classes.begin(), traits.classes.end(), names_light) ||
           std::any_of(layer.traits.classes.begin(), layer.traits.classes.end(), names_light);
}

std::vector<std::string> Candidate::selectors() const {
    const Traits& traits = part.traits;
    Words all;
    if (!layer.names[0].empty()) all.push_back("layer:" + layer.names[0]);
    for (const std::string& name : traits.classes) all.push_back(class_kind(traits) + name);
    if (traits.origin == Origin::kValue && traits.classes.empty()) all.push_back(joined("value:", *traits.tile));
    for (const Property& each : traits.properties) {
        if (same_name(each.value, "true")) all.push_back("property:" + each.name);
    }
    if (traits.is_collision_shape) all.emplace_back("shapes");
    return all;
}

std::string guess_wall(const Candidate& candidate) {
    const Traits& traits = candidate.part.traits;
    const MapLayer& layer = candidate.layer;
    if (candidate.is_light()) return {};
    if (traits.is_wall_by_format) return "layer:" + layer.names[0];
    if (const Property* marked = wall_property(candidate))
        return is_true(marked->value) ? "property:" + marked->name : "";
    const Property* body = candidate.property("bodyType");
    if (body && same_name(body->value, "static")) return "property:" + body->name + "=" + body->value;

    const auto is_open = [](const std::string& name) { return mentions(name, kOpenWords); };
    if (std::any_of(traits.classes.begin(), traits.classes.end(), is_open)) return {};
    for (const std::string& name : traits.classes) {
        // Entities are not drawn, so only one named outright casts: not a "WallText", nor a "SecretWall".
        const bool qualified = traits.origin == Origin::kEntity && words_of(name).size() != 1;
        const bool rock = traits.origin == Origin::kValue && mentions(name, kRockWords) && !is_open(layer.names[0]);
        if ((names_wall(name) && !qualified) || rock) return class_kind(traits) + name;
    }
    for (const std::string& name : layer.traits.classes) {
        if (names_wall(name)) return "class:" + name;
    }
    for (const std::string& name : layer.names) {
        if (is_open(name)) return {};
        if (names_wall(name)) return "layer:" + name;
    }
    return traits.is_collision_shape ? "shapes" : "";
}

Selector::Selector(std::string_view text) : text_(trimmed(text)) {
    const std::string lower = folded(text_);
    for (std::string_view rest = lower;;) {
        // A '+' that no kind follows is a part of a name.
        size_t end = rest.find('+');
        const auto starts_term = [](std::string_view next) {
            const std::string_view word = trimmed(next.substr(0, next.find('+')));
            return !kind_of(next).empty() || word == "auto" || word == "shapes";
        };
        while (end != rest.npos && !starts_term(rest.substr(end + 1))) end = rest.find('+', end + 1);
        const std::string_view term = rest.substr(0, end), kind = kind_of(term);
        terms_.push_back(
            {std::string(kind), std::string(trimmed(kind.empty() ? term : term.substr(term.find(':') + 1)))});
        if (end == rest.npos) break;
        rest.remove_prefix(end + 1);
    }
}

bool Selector::matches(const Candidate& candidate) const {
    return std::all_of(terms_.begin(), terms_.end(),
                       [&](const Term& term) { return term_matches(term.kind, term.name, candidate); });
}

}  // namespace gloam::io
