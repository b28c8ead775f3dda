#include <gloam/gloam_grid.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <cmath>
#include <random>

namespace {

using Cells = std::vector<uint8_t>;

class Grid : public ::testing::Test {
protected:
    static constexpr int kWidth = 70, kHeight = 45;

    ~Grid() override {
        gloam_grid_destroy(grid);
        gloam_scene_destroy(scene);
    }

    void create() {
        gloam_grid_destroy(grid);
        grid = gloam_grid_create(scene, &def);
    }

    std::vector<gloam_id> ids() const {
        std::vector<gloam_id> all(gloam_occluder_list(scene, nullptr, 0));
        gloam_occluder_list(scene, all.data(), all.size());
        return all;
    }

    gloam_occluder_def box(gloam_id id) const {
        gloam_occluder_def found = gloam_box(0, 0, 0, 0);
        EXPECT_EQ(gloam_occluder_get(scene, id, &found), GLOAM_OK);
        return found;
    }

    /// How many boxes cover each cell.
    Cells coverage() const {
        Cells counts(size_t{kWidth} * kHeight);
        for (const gloam_id id : ids()) {
            const gloam_occluder_def wall = box(id);
            const auto column = [&](double side) {
                return std::lround((wall.position.x + side * wall.size.x - def.origin.x) / def.cell_size.x);
            };
            const auto row = [&](double side) {
                return std::lround((wall.position.y + side * wall.size.y - def.origin.y) / def.cell_size.y);
            };
            for (long y = row(-0.5); y < row(0.5); ++y) {
                for (long x = column(-0.5); x < column(0.5); ++x) ++counts.at(y * kWidth + x);
            }
        }
        return counts;
    }

    gloam_scene* scene = gloam_scene_create();
    gloam_grid_def def = gloam_grid_defaults(kWidth, kHeight, 16);
    gloam_grid* grid = nullptr;
};

TEST_F(Grid, BoxesCoverEachSolidCellOnceAfterAnyEdits) {
    def.origin = {-3.5, 100};
    def.cell_size = {0.1, 3};
    create();
    std::mt19937 random(3);
    const auto below = [&](int count) { return int(random() % count); };
    Cells cells(size_t{kWidth} * kHeight);
    for (int step = 0; step < 400; ++step) {
        const int x = below(kWidth), y = below(kHeight);
        if (step % 4 != 0) {
            ASSERT_EQ(gloam_grid_set(grid, x, y, (cells[y * kWidth + x] ^= 1) != 0), GLOAM_OK);
        } else {
            const int width = 1 + below(kWidth - x), height = 1 + below(kHeight - y), density = below(11);
            for (int i = 0; i < width * height; ++i)
                cells[(y + i / width) * kWidth + x + i % width] = below(10) < density;
            ASSERT_EQ(gloam_grid_fill(grid, x, y, width, height, &cells[y * kWidth + x], kWidth), GLOAM_OK);
        }
        ASSERT_EQ(gloam_grid_get(grid, x, y), cells[y * kWidth + x] != 0);
        ASSERT_TRUE(coverage() == cells) << step;
    }

    const size_t edited = ids().size();
    create();
    EXPECT_TRUE(ids().empty());
    ASSERT_EQ(gloam_grid_fill(grid, 0, 0, kWidth, kHeight, cells.data(), 0), GLOAM_OK);
    EXPECT_EQ(ids().size(), edited) << "the boxes should not depend on the order of edits";
}

TEST_F(Grid, AChangeReplacesOnlyTheBoxesThatDiffer) {
    create();
    const Cells solid(size_t{kWidth} * kHeight, 255);
    ASSERT_EQ(gloam_grid_fill(grid, 0, 0, kWidth, kHeight, solid.data(), 0), GLOAM_OK);
    const std::vector<gloam_id> before = ids();
    EXPECT_EQ(before.size(), 6U);
    EXPECT_EQ(box(before[0]).bleed, 16);
    ASSERT_EQ(gloam_grid_fill(grid, 0, 0, kWidth, kHeight, solid.data(), 0), GLOAM_OK);
    EXPECT_EQ(ids(), before);

    ASSERT_EQ(gloam_grid_set(grid, 40, 10, false), GLOAM_OK);
    EXPECT_EQ(ids().size(), 9U);
    EXPECT_EQ(std::count_if(before.begin(), before.end(),
                            [&](gloam_id id) { return gloam_kind_of(scene, id) == GLOAM_KIND_NONE; }),
              1);
}

TEST_F(Grid, AStaircaseOfCellsThatMeetAtCornersIsWatertight) {
    def.cell_size = {0.1, 0.1};
    create();
    for (int i = 0; i < kHeight; ++i) ASSERT_EQ(gloam_grid_set(grid, i, kHeight - 1 - i, true), GLOAM_OK);
    gloam_light_def lamp = gloam_light_defaults();
    lamp.position = {1, 1};
    lamp.range = 20;
    lamp.radius = 0.2;
    ASSERT_EQ(gloam_light_add(scene, &lamp, nullptr), GLOAM_OK);

    constexpr int kSide = 4 * kHeight;
    std::vector<float> rgba(size_t{4} * kSide * kSide);
    const gloam_image image = gloam_image_packed(rgba.data(), kSide, kSide, GLOAM_FORMAT_RGBA32F);
    gloam_view view = gloam_view_defaults();
    view.center = {2.25, 2.25};
    view.zoom = 40;
    gloam_renderer* renderer = gloam_renderer_create(nullptr);
    EXPECT_EQ(gloam_render(renderer, scene, &view, &image), GLOAM_OK);
    gloam_renderer_destroy(renderer);
    EXPECT_GT(rgba[0], 0.9);
    for (int i = 0; i < kSide * kSide; ++i) {
        if (i % kSide + i / kSide <= kSide + 6) continue;
        ASSERT_LT(rgba[size_t{4} * i], 1e-3) << i % kSide << ", " << i / kSide;
    }
}

TEST_F(Grid, WallsTakeThePropertiesGivenAndAFailureChangesNothing) {
    gloam_occluder_def wall = gloam_circle(0, 0, 0);
    ASSERT_EQ(gloam_occluder_add(scene, &wall, &wall.parent), GLOAM_OK);
    wall.bleed = 5;
    def.wall = &wall;
    create();
    ASSERT_EQ(gloam_grid_set(grid, 1, 1, true), GLOAM_OK);
    EXPECT_EQ(box(ids().at(1)).parent, wall.parent);
    EXPECT_EQ(box(ids().at(1)).bleed, 5);

    ASSERT_EQ(gloam_remove(scene, wall.parent), GLOAM_OK);
    EXPECT_EQ(gloam_grid_set(grid, 2, 1, true), GLOAM_STALE_HANDLE);
    EXPECT_FALSE(gloam_grid_get(grid, 2, 1));
}

TEST_F(Grid, BadArgumentsAreNamed) {
    create();
    EXPECT_EQ(gloam_grid_set(grid, kWidth, 0, true), GLOAM_BAD_ARGUMENT);
    EXPECT_STREQ(gloam_grid_error(grid), "1 x 1 cells at (70, 0) are not within the grid of 70 x 45");
    EXPECT_EQ(gloam_grid_fill(grid, 0, 0, 1, 1, nullptr, 0), GLOAM_BAD_ARGUMENT);
    EXPECT_FALSE(gloam_grid_get(grid, -1, 0));
    def.cell_size.x = std::nan("");
    create();
    EXPECT_STREQ(gloam_grid_error(grid), "cell_size must be more than 0");
    def = gloam_grid_defaults(GLOAM_MAX_GRID_SIDE + 1, 1, 1);
    create();
    EXPECT_EQ(gloam_grid_set(grid, 0, 0, true), GLOAM_OVER_LIMIT);
}

}  // namespace
