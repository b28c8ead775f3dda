// Tilesets, templates and objects, which refer to each other.
#pragma once

#include <deque>

#include "io/tiled/element.h"

namespace gloam::io::tiled {

inline constexpr uint32_t kFlipX = 1U << 31, kFlipY = 1U << 30, kFlipDiagonal = 1U << 29, kTurn120 = 1U << 28;
inline constexpr uint32_t kTileBits = kTurn120 - 1;

struct Tileset {
    Element element;
    std::map<int64_t, Element> tiles;  ///< Those that have more to them than their pixels.
    std::optional<Picture> sheet;      ///< Read when a tile first needs it.
};

/// The tilesets of a map or a template, by their first global id.
using Tilesets = std::map<uint32_t, Tileset*>;

/// What a global id stands for.
struct Tile {
    Stamp stamp;  ///< Without a pose.
    Vec2 size{0, 0}, offset{0, 0};
    Element tileset;
    Traits traits;
    std::vector<Part> shapes;  ///< Counted from the top left of its image.
};

/// An object, with its template's values where it has none.
struct Object {
    Traits traits;
    Shape shape;  ///< Counted from its position, before its rotation.
    Vec2 position{0, 0}, size{0, 0};
    double rotation = 0, opacity = 1;
    bool visible = true;
    uint32_t gid = 0;
    const Tilesets* tilesets = nullptr;  ///< Those that `gid` counts in.
    Place place;
};

/// Reads each external file once, and keeps it for as long as its elements are in use.
class Library {
public:
    Library(Map& map, Inputs& inputs) : map_(map), inputs_(inputs) {}

    Tilesets read_tilesets(const Element& owner);
    /// Flags in `gid` are ignored.
    const Tile& read_tile(const Tilesets& tilesets, uint32_t gid, const Place& place);
    Object read_object(const Element& element, const Tilesets* tilesets);
    /// The image of a tileset, a tile or an image layer; empty if it has none.
    Picture read_image(const Element& owner);
    /// Counts that image among the inputs without reading it, and returns its path.
    std::string note_image(const Element& owner);

private:
    struct File {
        std::string_view kind;
        std::optional<Document> document;
        Tileset tileset;    ///< If it is one.
        Tilesets tilesets;  ///< If it is a template.
    };

    File& open(const Element& holder, const char* attribute, std::string_view kind);
    void index(Tileset& tileset, const Element& element);
    void read_pixels(Tile& tile, Tileset& tileset, int64_t id);

    Map& map_;
    Inputs& inputs_;
    std::map<std::pair<std::string, std::string_view>, File> files_;
    std::map<std::pair<const Source*, std::string_view>, File*> references_;
    std::map<std::pair<const Tileset*, uint32_t>, Tile> tiles_;
    std::deque<Tileset> embedded_;
};

/// Adds what `more` says, which takes precedence.
void extend(Traits& traits, const Traits& more);

}  // namespace gloam::io::tiled
