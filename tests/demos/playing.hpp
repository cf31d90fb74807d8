#pragma once

#include <doctest/doctest.h>

#include <algorithm>
#include <cstddef>
#include <string_view>
#include <vector>

#include <pliant/pliant.hpp>

#include "scenes/catalog.hpp"
#include "scenes/demo/player.hpp"

namespace demos {

inline Player start(std::string_view name, std::size_t variant = 0) {
    const DemoInfo* demo = find_demo(name);
    REQUIRE(demo != nullptr);
    return Player({.demo = demo, .variant = variant});
}

/// Takes steps without the script.
inline void wait(Player& player, int steps) {
    for (int i = 0; i < steps; ++i) player.pause_and_step();
}

/// In the order in which they were added, as long as none was removed.
inline std::vector<pliant::ConstBodyView> bodies_of(const Player& player) {
    std::vector<pliant::ConstBodyView> bodies;
    for (const pliant::World& world : player.demo().worlds()) {
        for (const pliant::BodyId id : world.bodies()) bodies.push_back(world.body(id));
    }
    return bodies;
}

/// The box around a body's masses, without skin or radius.
inline Aabb extent_of(pliant::ConstBodyView body) {
    Aabb box{body.center(), body.center()};
    for (const Vec2 point : body.positions()) {
        box.lower = {std::min(box.lower.x, point.x), std::min(box.lower.y, point.y)};
        box.upper = {std::max(box.upper.x, point.x), std::max(box.upper.y, point.y)};
    }
    return box;
}

inline float height_of(pliant::ConstBodyView body) {
    const Aabb box = extent_of(body);
    return box.upper.y - box.lower.y;
}

/// The least and the most that a quantity has been.
struct Swing {
    float least = 1e30f;
    float most = -1e30f;

    void see(float value) {
        least = std::min(least, value);
        most = std::max(most, value);
    }
};

/// Compares within a share of `value`. A plain doctest::Approx also allows the same amount absolutely.
inline doctest::Approx within(double share, double value) {
    return doctest::Approx(value).epsilon(share).scale(0);
}

}  // namespace demos
