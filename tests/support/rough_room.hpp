#pragma once

// A closed room in which all that can tangle bodies happens at random.

#include <cstdint>
#include <vector>

#include "support/medley.hpp"

namespace support {

using Edges = std::vector<std::array<pliant::Vec2, 2>>;

inline Edges ring_edges(pliant::ConstBodyView body) {
    Edges edges;
    for (std::size_t r = 0; r < body.ring_count(); ++r) {
        const reference::Outline ring = reference::copy_of(body.ring(r));
        for (std::size_t i = 0; i < ring.size(); ++i) edges.push_back({ring[i], ring[(i + 1) % ring.size()]});
    }
    return edges;
}

inline Edges solid_links(const pliant::World& world) {
    Edges edges;
    for (const pliant::LinkId id : world.links()) {
        if (!world.link(id).is_solid()) continue;
        const auto [a, b] = world.link(id).ends();
        edges.push_back({world.body(a.body).positions()[a.mass], world.body(b.body).positions()[b.mass]});
    }
    return edges;
}

/// m, by which a mass must move to undo the worst crossing of the one list with the other.
inline float worst_crossing(const Edges& first, const Edges& second) {
    const auto straddle = [](const Edges::value_type& ends, const Edges::value_type& line) {
        const pliant::Vec2 way = normalized(line[1] - line[0]);
        const float a = cross(way, ends[0] - line[0]), b = cross(way, ends[1] - line[0]);
        return a * b < 0 ? std::min(std::abs(a), std::abs(b)) : 0;
    };
    float worst = 0;
    for (const auto& e : first) {
        for (const auto& f : second) worst = std::max(worst, std::min(straddle(e, f), straddle(f, e)));
    }
    return worst;
}

inline float self_crossing(pliant::ConstBodyView body) {
    return worst_crossing(ring_edges(body), ring_edges(body));
}

/// The worst over all the bodies of a world.
struct Tangles {
    float crossing = 0;  ///< m, of an outline with itself or with a rope.
    float depth = 0;     ///< m.
    float speed = 0;     ///< m/s, RMS over the masses of a body with an outline.
    float least_area = 1;

    [[nodiscard]] bool is_tangled() const { return crossing > 0.001f || depth > 0.025f || least_area < 0.5f; }
    [[nodiscard]] bool is_calm() const { return speed <= 0.05f; }

    friend std::ostream& operator<<(std::ostream& out, const Tangles& found) {
        return out << "crossing " << found.crossing << ", depth " << found.depth << ", speed " << found.speed
                   << ", least area " << found.least_area;
    }
};

inline Tangles tangles_of(const pliant::World& world) {
    Tangles worst{.depth = deepest_overlap(world)};
    const Edges ropes = solid_links(world);
    for (const pliant::BodyId id : world.bodies()) {
        const auto body = world.body(id);
        if (body.is_frozen()) worst.least_area = 0;
        if (body.ring_count() == 0) continue;
        worst.crossing = std::max({worst.crossing, self_crossing(body), worst_crossing(ring_edges(body), ropes)});
        worst.speed = std::max(worst.speed, std::sqrt(2 * body.energy().kinetic / body.mass()));
        worst.least_area = std::min(worst.least_area, body.area() / body.rest_area());
    }
    return worst;
}

/// Until all of it sleeps, or the time is up.
inline Tangles settle(pliant::World& world, float seconds) {
    const float end = world.time() + seconds;
    while (world.step().awake_bodies > 0 && world.time() < end) {
    }
    return tangles_of(world);
}

inline void add_room(pliant::World& world, float half_width, float height) {
    world
        .add_collider(
            pliant::Chain{{{-half_width, 0}, {half_width, 0}, {half_width, height}, {-half_width, height}}, true})
        .value();
}

/// Calls `play(world, random)` with an empty room, once for each seed.
template <class Play>
void in_seeded_rooms(std::uint64_t seeds, Play play) {
    for (std::uint64_t seed = 0; seed < variants<std::uint64_t>({seeds, 1}).front(); ++seed) {
        INFO("seed ", seed);
        reference::Random random(seed);
        pliant::World world;
        add_room(world, 3, 20);
        play(world, random);
    }
}

/// A block comes down from 9 m above `lowest`, goes back up, and is removed.
inline void crush(pliant::World& world, pliant::Aabb lowest) {
    const pliant::Vec2 up{0, 9};
    const auto crusher = world.collider(world.add_collider(pliant::Aabb{lowest.lower + up, lowest.upper + up}).value());
    for (const float speed : {-6.0f, 6.0f}) {
        crusher.set_velocity({0, speed}).value();
        run_for(world, 1.5f).value();
    }
    world.remove_collider(crusher.id()).value();
}

inline constexpr float rough_half_width = 5;
inline constexpr float rough_height = 14;

/// Ten bodies of 0.05 to 5 m and two ropes start anywhere, in each other too. They are cut and bitten, and a crusher
/// comes down on them and goes back up.
template <class I = pliant::SymplecticEuler>
pliant::World rough_up(std::uint64_t seed) {
    using namespace pliant;
    reference::Random random(seed);
    World world = world_with<I>(WorldDef{});
    add_room(world, rough_half_width, rough_height);
    const auto anywhere = [&](float margin) {
        const float x = random.between(margin - rough_half_width, rough_half_width - margin);
        return Vec2{x, random.between(margin, margin + 4)};
    };
    for (int i = 0; i < 12; ++i) {
        const float size = i < 10 ? random.spread(0.05f, 5) : random.between(1, 3);
        const float mass = size * size * random.spread(1, 10);
        const Blueprint shape = i < 10 ? any_body(random, size, mass) : rope({.length = size, .links = 10}).value();
        add(world, shape, {.position = anywhere(0.55f * size), .angle = random.between(0, 6)});
    }
    for (int i = 0; i < 2; ++i) {
        run_for(world, 0.7f).value();
        const Vec2 from = anywhere(0);
        cut(world, Segment{from, anywhere(0)}).value();
        run_for(world, 0.3f).value();
        const Vec2 center = anywhere(0);
        erase(world, Circle{center, random.between(0.2f, 1)}).value();
    }
    const float left = random.between(-rough_half_width, 2);
    const float gap = random.between(0.2f, 3);
    crush(world, Aabb{{left, gap}, {left + 3, gap + 1}});
    return world;
}

/// Masses, outside that room.
inline int escapees(const pliant::World& world) {
    int count = 0;
    for (const pliant::BodyId id : world.bodies()) {
        for (const pliant::Vec2 p : world.body(id).positions())
            count += std::abs(p.x) <= rough_half_width && p.y >= 0 && p.y <= rough_height ? 0 : 1;
    }
    return count;
}

}  // namespace support
