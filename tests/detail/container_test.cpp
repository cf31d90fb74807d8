#include <algorithm>
#include <map>
#include <random>

#include "support/stage.hpp"

#include <pliant/detail/base/box_tree.hpp>
#include <pliant/detail/base/slot_map.hpp>
#include <pliant/detail/base/sort.hpp>

using namespace pliant;
using namespace pliant::detail;
using reference::Random;

TEST_SUITE_BEGIN("containers");

TEST_CASE("the sort agrees with the standard's at every size") {
    std::mt19937 random(1);
    for (std::size_t size = 0; size < 20'000; size += 1 + size / 8) {
        std::vector<std::uint_fast32_t> values(size);
        for (auto& value : values) value = random() % (size + 1);
        auto expected = values;
        std::sort(expected.begin(), expected.end());
        pliant::detail::sort(values);
        REQUIRE(values == expected);
    }
}

TEST_CASE("a slot map agrees with a std::map through random inserts and erases") {
    Random random(1);
    SlotMap<BodyId, int> slots;
    std::map<BodyId, int> model;
    std::vector<BodyId> erased;
    std::size_t most = 0;
    for (int i = 0; i < 2000; ++i) {
        if (model.empty() || random.below(100) < 52) {
            REQUIRE(model.emplace(slots.insert(i), i).second);
        } else {
            erased.push_back(std::next(model.begin(), random.below(static_cast<int>(model.size())))->first);
            slots.erase(erased.back());
            model.erase(erased.back());
        }
        most = std::max(most, model.size());
    }
    std::map<BodyId, int> found;
    for (const BodyId id : slots.keys()) found[id] = slots[id];
    CHECK(found == model);
    CHECK(slots.size() == model.size());
    CHECK(slots.slot_count() == most);
    CHECK(std::ranges::none_of(erased, [&](BodyId id) { return slots.contains(id); }));
}

TEST_CASE("a slot map doesn't move its large values as it grows, and copies them") {
    SlotMap<BodyId, std::vector<int>> slots;
    std::vector<const std::vector<int>*> places(1000);
    for (std::size_t i = 0; i < places.size(); ++i) places[i] = &slots[slots.insert({static_cast<int>(i)})];
    SlotMap<BodyId, std::vector<int>> copy;
    copy.reserve(100);
    copy = slots;
    for (const BodyId id : slots.keys()) {
        REQUIRE(&slots[id] == places[id.index]);
        REQUIRE(copy[id] == std::vector{static_cast<int>(id.index)});
    }
}

TEST_CASE("a box tree finds just what a full search finds, as boxes come, move and go") {
    Random random(2);
    const auto random_box = [&] {
        const Vec2 lower{random.between(0, 100), random.between(0, 100)};
        return Aabb{lower, lower + Vec2{random.spread(0.01f, 30), random.spread(0.01f, 30)}};
    };
    BoxTree<float, std::size_t> tree;
    std::vector<Leaf> leaves(200);
    std::vector<Aabb> boxes(leaves.size());
    for (int round = 0; round < 2000; ++round) {
        const auto item = static_cast<std::size_t>(random.below(200));
        if (leaves[item] && random.below(3) == 0) {
            tree.erase(std::exchange(leaves[item], {}));
        } else {
            tree.cover(leaves[item], boxes[item] = random_box(), 0, item);
        }
        const Aabb query = random_box();
        std::vector<std::size_t> found, expected;
        tree.query(query, [&](std::size_t each) { found.push_back(each); });
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            const auto [lower, upper] = boxes[i];
            const bool apart = lower.x > query.upper.x || lower.y > query.upper.y || upper.x < query.lower.x ||
                               upper.y < query.lower.y;
            if (leaves[i] && !apart) expected.push_back(i);
        }
        std::ranges::sort(found);
        REQUIRE(found == expected);
    }
}

TEST_CASE("a box tree filled in order stays shallow") {
    BoxTree<float, int> tree;
    for (int i = 0; i < 4096; ++i) tree.insert(box_around(Vec2{static_cast<float>(i), 0}), i);
    int most_tests = 0;
    for (int i = 0; i < 4096; i += 15) {
        int tests = 0;
        const Aabb wanted = box_around(Vec2{static_cast<float>(i), 0});
        tree.search([&](const Aabb& box) { return ++tests > 0 && overlaps(box, wanted); },
                    [&](int item) { CHECK(item == i); });
        most_tests = std::max(most_tests, tests);
    }
    CHECK(most_tests <= 8 * 12);  // A perfect tree takes two for each of its 12 levels, and a list thousands.
}

TEST_SUITE_END();
