#include "io/feet.h"

#include <utility>

#include "cpu/pixel_format.h"

namespace gloam::io {
namespace {

/// In pixels of the art.
constexpr double kWidestHole = 4, kWidestEaves = 8;

/// In world units. A map's are 1, and a scene file's picture may be scaled.
double art_pixel(const Level& level) {
    return level.map || level.upright.layers.empty() ? 1 : level.upright.layers[0].stamps[0].pose.mean_scale();
}

/// Not black where something is upright.
Picture cover_of(const Level& level, const gloam_view& view, int width, int height) {
    const Picture cover = Picture::blank(width, height);
    level.upright.draw(view, cover.image());
    const double widest_hole = kWidestHole * art_pixel(level) * view.zoom;
    std::vector<int> last_covered(size_t(width), -1);
    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            if (!cover.row(y)[x].r) continue;
            const int above = std::exchange(last_covered[size_t(x)], y);
            if (above < 0 || y - above - 1 > widest_hole) continue;
            for (int row = above + 1; row < y; ++row) cover.row(row)[x].r = 255;
        }
    }
    return cover;
}

/// Going along a row, gives eaves the foot of the wall that they overhang by up to `reach` pixels.
template <class Iterator>
void lend_feet(Iterator own, const Iterator& end, Iterator lent, int reach) {
    for (int lowest = 0, since = 0; own != end; ++own, ++lent) {
        if (*own == 0 || *own >= lowest || ++since > reach) {
            lowest = *own;
            since = 0;
        }
        *lent = std::max(*lent, lowest);
    }
}

}  // namespace

int draw_feet(const Level& level, const gloam_view& view, const gloam_image& feet) {
    // Whatever shows its top in the image has its foot within another image's height, unless it is taller than that.
    const int extra = std::min(feet.height, GLOAM_MAX_IMAGE_SIDE - feet.height);
    gloam_view taller = view;
    taller.center = view.center + perp(unit_from_degrees(view.rotation)) * (extra / 2.0 / view.zoom);
    const Picture cover = cover_of(level, taller, feet.width, feet.height + extra);

    const int red = feet.format == GLOAM_FORMAT_BGRA8 ? 2 : 0;
    const auto overhang = int(std::min(kWidestEaves * art_pixel(level) * view.zoom, double{GLOAM_MAX_IMAGE_SIDE}));
    std::vector<int> in_column(size_t(feet.width), 0), distances;
    int rows_below = 0;
    for (int y = cover.height - 1; y >= 0; --y) {
        for (int x = 0; x < feet.width; ++x) in_column[size_t(x)] = cover.row(y)[x].r ? in_column[size_t(x)] + 1 : 0;
        if (y >= feet.height) continue;
        distances = in_column;
        lend_feet(in_column.begin(), in_column.end(), distances.begin(), overhang);
        lend_feet(in_column.rbegin(), in_column.rend(), distances.rbegin(), overhang);
        for (int x = 0; x < feet.width; ++x) {
            const int distance = distances[size_t(x)];
            rows_below = std::max(rows_below, y + distance + 1 - feet.height);
            uint8_t* pixel = pixel_address(feet, x, y);
            pixel[red] = uint8_t(distance % 256);
            pixel[1] = uint8_t(distance / 256);
            pixel[2 - red] = 0;
            pixel[3] = 255;
        }
    }
    return std::min(rows_below, extra);
}

void keep_upright(const Level& level, const gloam_view& view, const Picture& picture) {
    const Picture cover = cover_of(level, view, picture.width, picture.height);
    for (int y = 0; y < picture.height; ++y) {
        for (int x = 0; x < picture.width; ++x) {
            if (!cover.row(y)[x].r) picture.row(y)[x] = {0, 0, 0, 0};
        }
    }
}

}  // namespace gloam::io
