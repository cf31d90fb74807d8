#include "scenes/reference/torture.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "scenes/ordering.hpp"

namespace reference {

using namespace pliant;

namespace {

constexpr float degree = pi<float> / 180;
constexpr float skin = 0.01f;

BodyId add(World& world, const Result<Blueprint>& shape, const BodyDef& def) {
    return world.add_body(shape, def).value();
}

ColliderView last_collider(World& world) {
    return world.collider(demos::greatest_by(world.colliders(), [](auto id) { return id; }));
}

/// The height of a plate that comes down in one second, holds for one, and goes back in one.
float press_height(const World& world, float open, float shut) {
    const float time = world.time() + world.settings().time_step;
    return open + (shut - open) * std::clamp(std::min(time, 3 - time), 0.0f, 1.0f);
}

}  // namespace

WorldDef torture_settings() {
    return {.sleeping = false};
}

void add_thin_floor(World& world, float friction) {
    world.add_collider(Segment{{-100, 0}, {100, 0}}, {.friction = friction}).value();
}

BodyId add_stack(World& world, float offset, const Blueprint& shape) {
    add_thin_floor(world);
    BodyId top;
    for (int i = 0; i < 10; ++i) {
        top = add(world, shape, {.position = {i % 2 == 0 ? offset : -offset, 0.55f + 1.05f * static_cast<float>(i)}});
    }
    return top;
}

BodyId add_bullet(World& world, float speed, float phase) {
    world.set_gravity({});
    world.add_collider(Segment{{0, -50}, {0, 50}}).value();
    const float run_up = speed * world.settings().time_step * (2 + phase);
    return add(world, standard_blob(), {.position = {-0.5f - run_up, 0}, .velocity = {speed, 0}});
}

std::array<BodyId, 2> add_head_on(World& world, float speed, float offset) {
    world.set_gravity({});
    return {add(world, standard_blob(), {.position = {-3, 0}, .velocity = {speed, 0}}),
            add(world, standard_blob(), {.position = {3, offset}, .velocity = {-speed, 0}})};
}

BodyId add_spike(World& world, float offset) {
    add_thin_floor(world);
    world.add_collider(Polygon{{{-0.1f, 0}, {0.1f, 0}, {0, 1}}}).value();
    return add(world, standard_blob(), {.position = {offset, 4.5f}, .angle = pi<float> / 16});
}

BodyId add_crush(World& world, float tilt) {
    add_thin_floor(world);
    world.add_collider(Aabb{{-4, 0}, {4, 0.5f}}, {.position = {0, 1.1f}, .angle = tilt}).value();
    return add(world, standard_box(), {.position = {0, 0.5f + skin}});
}

void drive_crush(World& world) {
    const ColliderView plate = last_collider(world);
    plate.move_to({0, press_height(world, world.time() < 1 ? 1.1f : 2.0f, 0.1f)}, plate.angle());
}

std::array<BodyId, 2> add_overlap(World& world, float distance) {
    world.set_gravity({});
    return {add(world, standard_blob(), {}), add(world, standard_blob(), {.position = {distance, 0}})};
}

std::array<BodyId, 2> add_heavy(World& world, float offset) {
    add_thin_floor(world);
    return {add(world, standard_box(), {.position = {0, 0.55f}}),
            add(world, standard_box(2e6f, 100), {.position = {offset, 1.6f}})};
}

BodyId add_wrecking_ball(World& world, bool pull_only) {
    constexpr MassIndex links = 50;
    Blueprint chain;
    for (MassIndex i = 0; i <= links; ++i) {
        chain.add_mass({.position = {0.1f * static_cast<float>(i), 0},
                        .mass = i == links ? 10 : 0.01f,
                        .pinned = i == 0,
                        .radius = i == links ? 0.3f : 0});
        if (i > 0) chain.add_link(i - 1, i, {.pull_only = pull_only});
    }
    return add(world, chain, {});
}

BodyId add_stiff(World& world, float stiffness) {
    add_thin_floor(world);
    return add(world, standard_box(stiffness), {.position = {0, 2.5f}, .angle = 0.1f});
}

BodyId add_slope(World& world, float friction, const Blueprint& shape) {
    const Vec2 down = direction(-20 * degree);
    world.add_collider(Segment{down * -5, down * 400}, {.friction = friction}).value();
    return add(world, shape, {.position = perp(down) * (0.5f + skin), .angle = -20 * degree, .friction = friction});
}

BodyId add_squash(World& world) {
    add_thin_floor(world);
    return add(world, standard_blob(), {.position = {0, 2.5f}});
}

BodyId add_near_miss(World& world, bool of_blob, float phase) {
    world.set_gravity({});
    if (of_blob) {
        add(world, standard_blob(), {.position = {0, -1.05f}});
    } else {
        world.add_collider(Polygon{{{0, -0.55f}, {-1, -2}, {1, -2}}}).value();
    }
    return add(world, standard_blob(), {.position = {-10 - 5 * phase, 0}, .velocity = {300, 0}});
}

BodyId add_wedge(World& world, float speed, float offset) {
    world.set_gravity({});
    for (const float side : {-1.0f, 1.0f}) world.add_collider(Segment{direction(side * 10 * degree) * -12, {}}).value();
    return add(world, standard_blob(), {.position = {-8, offset}, .velocity = {speed, 0}});
}

Blueprint strip_shape() {
    return box({.size = {4, 0.2f}, .columns = 21, .rows = 2, .stiffness = 300}).value();
}

BodyId add_strip(World& world, float tilt) {
    add_thin_floor(world);
    return add(world, strip_shape(), {.position = {0, 5}, .angle = 90 * degree + tilt});
}

Blueprint c_shape() {
    return cell_shape({"######", "#.....", "#.....", "#.....", "######"}, 0.25f, 1, 3000);
}

BodyId add_clamp(World& world) {
    add_thin_floor(world);
    world.add_collider(Aabb{{0, 0}, {4, 0.5f}}, {.position = {0, 1.4f}}).value();
    return add(world, c_shape(), {.position = {0, 0.625f + skin}});
}

void drive_clamp(World& world) {
    last_collider(world).move_to({0, press_height(world, world.time() < 1 ? 1.4f : 2.5f, 0.42f)}, 0);
}

std::array<BodyId, 2> add_hammock(World& world, const Blueprint& load, float offset) {
    // An arc of 20 chords of 0.22, whose ends are 4 apart.
    constexpr float half_angle = 0.74979f;
    constexpr float radius = 2 / 0.68149f;
    Blueprint sling = rope({.length = 4.4f, .links = 20, .mass = 2, .pin_first = true, .pin_last = true}).value();
    for (std::size_t i = 0; i < sling.masses.size(); ++i) {
        const Vec2 ray = direction(half_angle * (static_cast<float>(i) / 10 - 1) - 90 * degree);
        sling.masses[i].position = ray * radius + Vec2{0, radius * std::cos(half_angle)};
    }
    const float bottom = sling.masses[10].position.y;
    return {add(world, sling, {}), add(world, load, {.position = {offset, bottom + 1.5f}})};
}

BodyId add_seams(World& world, float speed, bool boxes, const Blueprint& shape) {
    for (int i = 0; i < 100; ++i) {
        const float left = 0.5f * static_cast<float>(i) - 2;
        if (boxes) {
            world.add_collider(Aabb{{left, -0.5f}, {left + 0.5f, 0}}, {.friction = 0}).value();
        } else {
            world.add_collider(Segment{{left, 0}, {left + 0.5f, 0}}, {.friction = 0}).value();
        }
    }
    return add(world, shape, {.position = {0, 0.5f + skin}, .velocity = {speed, 0}, .friction = 0});
}

BodyId add_platform(World& world) {
    world.add_collider(Aabb{{-2, -0.3f}, {2, 0}}).value();
    return add(world, standard_box(), {.position = {0, 0.5f + skin}});
}

void drive_platform(World& world) {
    const float swing = 1 - std::cos(std::max(world.time() - 0.5f, 0.0f));
    last_collider(world).move_to(Vec2{2, 0.5f} * swing, 0);
}

void add_drum(World& world) {
    Chain drum{.closed = true};
    for (int i = 0; i < 12; ++i) drum.points.push_back(direction(30 * degree * static_cast<float>(i)) * drum_radius);
    world.add_collider(drum, {.spin = 1}).value();
    for (int row = 0; row < 4; ++row) {
        for (int column = 0; column < 5; ++column) {
            const Vec2 cell{static_cast<float>(column) - 2, static_cast<float>(row) - 1.5f};
            add(world, standard_blob(), {.position = cell * 1.1f});
        }
    }
}

BodyId add_buried(World& world) {
    world.add_collider(Aabb{{-5, -3}, {5, 0}}).value();
    return add(world, standard_blob(), {.position = {0, -0.1f}});
}

BodyId add_scrambled(World& world, std::uint64_t seed) {
    world.add_collider(Aabb{{-50, -3}, {50, 0}}).value();
    const auto body = world.body(add(world, standard_box(), {.position = {0, 1}}));
    std::vector<Vec2> places(body.positions().begin(), body.positions().end());
    Random random(seed);
    for (MassIndex i = 0; i < places.size(); ++i) {
        std::swap(places[i], places[i + static_cast<MassIndex>(random.below(static_cast<int>(places.size() - i)))]);
        body.mass_at(i).set_position(places[i]).value();
    }
    return body.id();
}

void add_mixed(World& world, std::uint64_t seed) {
    constexpr float wall = bin_half_width;
    world.add_collider(Chain{{{-wall, 100}, {-wall, 0}, {wall, 0}, {wall, 100}}}).value();
    Random random(seed);
    Vec2 corner{-wall, 0};
    float shelf_height = 0;
    for (int i = 0; i < 100; ++i) {
        const float size = random.spread(0.2f, 3);
        const float mass = random.spread(0.05f, 50);
        const float room = size * 1.2f + 0.1f;
        if (corner.x + room > wall) corner = {-wall, corner.y + std::exchange(shelf_height, 0.0f)};
        const BodyDef def{.position = corner + Vec2{room, room} / 2, .angle = random.between(-0.2f, 0.2f)};
        if (i % 3 == 0) add(world, blob({.radius = size / 2, .mass = mass}), def);
        if (i % 3 == 1) add(world, box({.size = {size, size}, .mass = mass, .stiffness = 2e4f * mass}), def);
        if (i % 3 == 2) add(world, cell_shape({"##..", "##..", "####", "####"}, size / 4, mass, 1e4f * mass), def);
        corner.x += room;
        shelf_height = std::max(shelf_height, room);
    }
}

std::span<const Torture> tortures() {
    static const std::vector<Torture> all{
        {"stack", {{-6, -1}, {6, 11.5f}}, 20, [](World& w) { add_stack(w, 0.01f); }},
        {"bullet", {{-14, -4}, {2, 4}}, 3, [](World& w) { add_bullet(w, 300, 0.3f); }},
        {"head-on", {{-8, -4}, {8, 4}}, 3, [](World& w) { add_head_on(w, 100, 0.05f); }},
        {"spike", {{-4, -0.5f}, {4, 5.5f}}, 5, [](World& w) { add_spike(w, 0.03f); }},
        {"crush", {{-3, -0.5f}, {3, 3}}, 6, [](World& w) { add_crush(w, 0.02f); }, drive_crush},
        {"overlap", {{-3, -2}, {3, 2}}, 3, [](World& w) { add_overlap(w, 0); }},
        {"heavy", {{-3, -0.5f}, {3, 3}}, 10, [](World& w) { add_heavy(w, 0.1f); }},
        {"wrecking-ball", {{-6, -6}, {6, 1}}, 10, [](World& w) { add_wrecking_ball(w); }},
        {"stiff", {{-7, -0.5f}, {7, 5.5f}}, 5, [](World& w) { add_stiff(w, 1e9f); }},
        {"slope", {{-2, -6}, {14, 2}}, 5, [](World& w) { add_slope(w, 0.2f); }},
        {"squash", {{-3, -0.5f}, {3, 3.5f}}, 5, [](World& w) { add_squash(w); }},
        {"near-miss", {{-12, -4}, {12, 4}}, 1, [](World& w) { add_near_miss(w, true, 0); }},
        {"wedge", {{-12, -3}, {1, 3}}, 2, [](World& w) { add_wedge(w, 100); }},
        {"fold", {{-5, -0.5f}, {5, 7.5f}}, 6, [](World& w) { add_strip(w, 0.01f); }},
        {"clamp", {{-3, -0.5f}, {3, 3}}, 6, [](World& w) { add_clamp(w); }, drive_clamp},
        {"hammock", {{-3, -2}, {3, 1.5f}}, 6, [](World& w) { add_hammock(w, ball({.mass = 50}).value(), 0.3f); }},
        {"seams", {{-2, -3}, {22, 5}}, 4, [](World& w) { add_seams(w, 5, true); }},
        {"platform", {{-3, -1}, {7, 4}}, 13, [](World& w) { add_platform(w); }, drive_platform},
        {"drum", {{-5, -4.5f}, {5, 4.5f}}, 20, [](World& w) { add_drum(w); }},
        {"buried", {{-3, -1.5f}, {3, 2}}, 3, [](World& w) { add_buried(w); }},
        {"scrambled", {{-4, -0.5f}, {4, 4}}, 3, [](World& w) { add_scrambled(w, 1); }},
        {"mixed", {{-12, -1}, {12, 20}}, 20, [](World& w) { add_mixed(w, 1); }},
    };
    return all;
}

}  // namespace reference
