#pragma once

#include <pliant/pliant.hpp>

// In meters, with y up. Each block is its lower left and upper right corner.
inline constexpr pliant::Aabb blocks[] = {
    {{0, 0}, {16, 1}},          // the floor
    {{-1, 0}, {0, 20}},         // the left wall
    {{16, 0}, {17, 20}},        // the right wall
    {{12.5f, 1}, {16, 2.5f}},   // a step
    {{7, 3.6f}, {10.5f, 4}},    // a ledge
    {{1.5f, 5}, {4.5f, 5.4f}},  // a higher one
};
inline constexpr float hero_radius = 0.7f;

inline void add_level(pliant::World& world) {
    for (const pliant::Aabb& block : blocks) world.add_collider(block).value();
}

inline pliant::BodyId add_hero(pliant::World& world) {
    const auto shape = pliant::blob({.radius = hero_radius, .points = 24, .mass = 1, .material = {.frequency = 4}});
    return world.add_body(shape, {.position = {6, 7}, .friction = 1}).value();
}
