// The tree against a plain list.
#include "geometry/bvh.h"

#include <gtest/gtest.h>

#include <map>
#include <random>
#include <set>

namespace gloam {
namespace {

TEST(Bvh, FindsWhatAListFindsThroughRandomEdits) {
    std::mt19937 random(1);
    const auto any_box = [&] {
        return Box::around({double(random() % 1000), double(random() % 1000)}, double(random() % 20));
    };
    struct Item {
        Box box;
        uint32_t leaf;
    };
    std::map<uint32_t, Item> items;
    std::vector<Bvh::Entry> entries;
    entries.reserve(200);
    for (uint32_t i = 0; i < 200; ++i) entries.push_back({CompactBox::enclosing(items[i].box = any_box()), i, kNone});
    Bvh tree;
    tree.build(entries);
    for (const Bvh::Entry& entry : entries) items[entry.item].leaf = entry.leaf;

    for (int edit = 0; edit < 5000; ++edit) {
        const auto id = uint32_t(random() % 400);
        if (!items.contains(id)) {
            const Box box = any_box();
            items[id] = {box, tree.insert(id, box)};
        } else if (edit % 3 == 0) {
            tree.remove(items[id].leaf);
            items.erase(id);
        } else {
            Item& item = items[id];
            item.box = edit % 3 == 1 ? any_box() : Box::around(item.box.center() + Vec2{3, -2}, item.box.half_size());
            tree.move(item.leaf, item.box, 4);
        }
        const Box wanted = any_box().grown(30);
        std::set<uint32_t> found;
        tree.query(wanted, [&](uint32_t item) {
            EXPECT_TRUE(found.insert(item).second && items.at(item).box.grown(200).overlaps(wanted));
        });
        for (const auto& [item, stored] : items) ASSERT_TRUE(!stored.box.overlaps(wanted) || found.contains(item));
    }
    EXPECT_EQ(tree.size(), items.size());
}

TEST(Bvh, StaysShallowWhenItemsArriveInOrder) {
    Bvh tree;
    for (uint32_t i = 0; i < 20000; ++i) tree.insert(i, Box::around({double(i), 0}, 0.5));
    EXPECT_LT(tree[tree.root()].height, 40U);
}

}  // namespace
}  // namespace gloam
