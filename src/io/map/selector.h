// Choosing a map's walls: by the user's selectors, or by the names that people usually give them.
#pragma once

#include "io/map/map.h"

namespace gloam::io {

/// A part, seen with what it inherits.
struct Candidate {
    const MapLayer& layer;
    const Part& part;

    const Property* property(std::string_view name) const;
    /// Whether it has this property, and it is true.
    bool flag(std::string_view name) const;
    bool is_light() const;
    /// Selectors that would pick it, to offer to the user.
    std::vector<std::string> selectors() const;
};

/// If the candidate looks like a wall, the selector that shows why; else empty.
std::string guess_wall(const Candidate& candidate);

/// Terms such as "layer:Ground" or "property:collides=true", joined by '+' where all must hold.
class Selector {
public:
    explicit Selector(std::string_view text);

    const std::string& text() const { return text_; }
    bool is_auto() const { return terms_.size() == 1 && terms_[0].kind.empty() && terms_[0].name == "auto"; }
    bool is_none() const { return terms_.size() == 1 && terms_[0].kind.empty() && terms_[0].name == "none"; }
    bool matches(const Candidate& candidate) const;

private:
    struct Term {
        std::string kind, name;  ///< Folded. A bare name has no kind.
    };

    std::string text_;
    std::vector<Term> terms_;
};

}  // namespace gloam::io
