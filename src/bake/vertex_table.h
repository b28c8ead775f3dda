// Numbers the distinct copies of vertices: those that share a position but differ in some other attribute.
#pragma once

#include "bake/model.h"

namespace gloam::bake {

template <class Attributes>
class VertexTable {
public:
    explicit VertexTable(size_t source_count) : newest_(source_count, kNone) {}

    /// The number of the copy of `source` that has these attributes, which is added if it is new.
    uint32_t number(uint32_t source, const Attributes& wanted) {
        // The copies of each source form a list, newest first. Searching only its head bounds the time at a fan's hub.
        constexpr int kCopiesSearched = 16;
        uint32_t copy = newest_[source];
        for (int i = 0; i < kCopiesSearched && copy != kNone; ++i, copy = older_[copy])
            if (attributes[copy] == wanted) return copy;
        older_.push_back(newest_[source]);
        sources.push_back(source);
        attributes.push_back(wanted);
        return newest_[source] = uint32_t(older_.size() - 1);
    }

    /// Takes time in proportion to the copies, not the sources.
    void clear() {
        for (const uint32_t source : sources) newest_[source] = kNone;
        sources.clear(), attributes.clear(), older_.clear();
    }

    /// Of each copy.
    std::vector<uint32_t> sources;
    std::vector<Attributes> attributes;

private:
    std::vector<uint32_t> newest_, older_;
};

}  // namespace gloam::bake
