#include "determinism/scenes.hpp"

#include <array>
#include <cstddef>
#include <vector>

#include <pliant/detail/base/hasher.hpp>

namespace determinism {
namespace {

using namespace pliant;

/// A number from -1 to 1 that jumps about with `n`.
float scatter(int n) {
    return static_cast<float>(n * 7919 % 201 - 100) / 100;
}

BodyId body_with(const World& world, std::uint64_t user) {
    for (const BodyId id : world.bodies()) {
        if (world.body(id).user() == user) return id;
    }
    return {};
}

void build_pile(World& world) {
    world.add_collider(Chain{{{-3, 9}, {-3, 0}, {0, -0.3f}, {3, 0}, {3, 9}}}, {.friction = 0.3f}).value();
    world.add_collider(Circle{{0, 0.5f}, 0.3f}).value();
    const std::array shapes{blob(), box({.size = {0.8f, 0.8f}}),      blob({.radius = 0.4f, .points = 11}), crate(),
                            blob(), ball({.radius = 0.3f, .mass = 8})};
    for (int i = 0; i < 20; ++i) {
        const int row = i / 4;
        const Vec2 place{1.4f * static_cast<float>(i % 4) - 2.1f, 1.6f + 1.4f * static_cast<float>(row)};
        world.add_body(shapes[static_cast<std::size_t>(i) % shapes.size()], {.position = place, .angle = scatter(i)})
            .value();
    }
}

void shake_pile(World& world, int step) {
    if (step == 70) world.add_body(blob(), {.position = {0.3f, 9}, .velocity = {0, -90}}).value();
    if (step == 90) world.add_body(blob(), {.position = {1, 1}}).value();  // Right into the others.
    if (step == 110) blast(world, {.center = {-1, 0}, .radius = 3}).value();
}

void build_machines(World& world) {
    world.add_collider(Aabb{{-20, -1}, {20, 0}}).value();
    world.add_collider(Capsule{{-1, 0}, {1, 0}, 0.1f}, {.position = {5, 1.2f}, .spin = 2}).value();
    world.add_collider(Segment{{-9, 1}, {-7, 1}}, {.one_way = {0, 1}}).value();
    world.add_body(blob(), {.position = {5.4f, 2.5f}, .adhesion = 5}).value();
    world.add_body(disc(), {.position = {-8, 0.5f}, .velocity = {0, 6}, .user = 1}).value();

    const BodyId cord = world.add_body(rope({.pin_first = true}), {.position = {-4, 2}}).value();
    const BodyId weight = world.add_body(ball({.radius = 0.2f, .mass = 20}), {.position = {-2.7f, 2}}).value();
    world.add_link({cord, 20}, {weight, 0}).value();

    const BodyId chassis = world.add_body(box({.size = {2, 0.5f}, .rows = 2, .mass = 6}), {.position = {0, 1}}).value();
    for (const Vec2 hub : {Vec2{-0.8f, 0.45f}, Vec2{0.8f, 0.45f}}) {
        const BodyId tire = world.add_body(disc({.radius = 0.4f, .circles = 2}), {.position = hub}).value();
        world.add_joint(chassis, tire, WheelJoint{.point = hub, .motor = {-6, 20}}).value();
    }
    const BodyId cargo = world.add_body(crate({.size = {0.5f, 0.5f}}), {.position = {0, 1.5f}}).value();
    world.add_joint(chassis, cargo, WeldJoint{.point = {0, 1.25f}}).value();
}

void work_machines(World& world, int step) {
    const BodyView runner = world.body(body_with(world, 1));
    runner.drive_velocity({1, 0}, 8, {1, 0}).value();
    if (step == 60) world.add_grab(runner.id(), runner.center() + Vec2{0.3f, 0}).value();
    if (const auto hit = cast_ray(world, {9, 0.6f}, {-9, 0.6f}).value(); hit && hit->body)
        world.body(hit->body).apply_force(hit->normal * -2.0f, hit->point).value();
}

void build_fabrics(World& world) {
    world.set_settings({.drag = 0.3f, .wind = {4, 0}}).value();
    world.add_collider(pliant::Polygon{{{-9, -1}, {9, -1}, {9, 1}, {0, 0}, {-9, 0}}}).value();
    world.add_body(sheet({.columns = 15, .rows = 9, .pinned = {.top = true}}), {.position = {-4, 3}}).value();
    world.add_body(rope({.material = Material{}}), {.position = {-2, 1.2f}, .angle = 1.4f}).value();
    world.add_body(ring(), {.position = {1, 1}, .spin = 3, .user = 1}).value();
    world.add_body(polyomino({"##.", ".##"}), {.position = {3, 2}}).value();

    world.add_body(balloon({.radius = 0.3f, .points = 10}), {.position = {-7, 1.2f}}).value();
    const Material wood{.elasticity = Elasticity{.youngs_modulus = 1e8f}};
    world
        .add_body(box({.size = {2, 0.2f}, .rows = 2, .material = wood, .pinned = {.left = true}}),
                  {.position = {-7.5f, 0.5f}})
        .value();

    constexpr int side = 16;
    std::vector<std::uint8_t> picture;
    for (int y = -side / 2; y < side / 2; ++y) {
        for (int x = -side / 2; x < side / 2; ++x)
            picture.push_back(x * x + y * y < 50 && (x < 0 || y * y > 2) ? 255 : 0);
    }
    const auto shapes = trace(picture, {.width = side, .height = side, .pixel_size = 0.1f}).value();
    world.add_body(polygon(shapes.at(0), {.cell_size = 0.35f}), {.position = {5, 2}}).value();
}

void stir_fabrics(World& world, int step) {
    if (step == 25) world.set_integrator(Verlet{}).value();
    if (step == 50) world.set_integrator(Rk4{}).value();
    if (step == 65) world.set_integrator(Xpbd{}).value();
    if (step == 30) world.body(body_with(world, 1)).grow(1.4f, 0.5f).value();
    if (step == 80) world.body(body_with(world, 1)).mirror().value();
}

void build_harbor(World& world) {
    world.add_collider(Chain{{{0, 9}, {0, 0}, {3, 0}, {3, 9}}}).value();
    world.add_collider(Capsule{{-0.3f, 0}, {0.3f, 0}, 0.05f}, {.position = {2.5f, 0.5f}, .spin = 3}).value();
    world.add_body(crate({.size = {0.5f, 0.3f}}), {.position = {1.5f, 0.17f}}).value();
    world.add_body(blob({.radius = 0.3f, .points = 10, .mass = 90}), {.position = {0.6f, 1.4f}}).value();
    world.liquid(world.add_liquid({.mixing = 2}).value()).fill(Aabb{{0, 0}, {2, 0.8f}}).value();
    world.add_liquid({.density = 800, .viscosity = 0.5f, .surface_tension = 90, .color = {200, 0, 0}, .mixing = 1})
        .value();
}

void work_harbor(World& world, int step) {
    const LiquidView oil = world.liquid(*++world.liquids().begin());
    oil.pour({{2, 2}, {2.2f, 2}}, {.velocity = {0, -2}, .lifetime = 1.0f}).value();
    if (step == 60) world.liquid(*world.liquids().begin()).drain(Circle{{0, 0}, 0.4f}).value();
}

enum Role : std::uint8_t { extra, sleeper, drop, cloth };

void build_workshop(World& world) {
    world.set_settings({.bounds = Aabb{{-20, -2}, {20, 20}}}).value();
    world.add_collider(Aabb{{-12, -1}, {12, 0}}).value();
    world.add_collider(Aabb{{-2, 1}, {2, 1.5f}}, {.sensor = true}).value();
    world.add_body(crate(), {.position = {-10, 0.52f}, .user = sleeper}).value();
    world.add_body(blob(), {.position = {6, 0.6f}, .user = drop}).value();
    world
        .add_body(box({.columns = 3, .rows = 3, .material = {.frequency = 15}}),
                  {.position = {9, 4}, .angle = 0.4f, .plasticity = Plasticity{}})
        .value();
    world
        .add_body(sheet({.columns = 5, .rows = 5, .pinned = {.top = true}}),
                  {.position = {-6, 3}, .user = cloth, .tearing_strain = 0.5f})
        .value();
}

/// Hangs a weight from a hinged bar, by a link that can't bear it and a hinge that can't bear the bar.
void hang_overload(World& world) {
    const BodyId bar = world.add_body(crate({.size = {1, 0.2f}}), {.position = {14, 3}}).value();
    const BodyId weight = world.add_body(ball({.radius = 0.2f, .mass = 5}), {.position = {14.5f, 2}}).value();
    world.add_joint({}, bar, PinJoint{.point = {13.6f, 3}, .breaking_force = 25.0f}).value();
    world.add_link({bar, 1}, {weight, 0}, {.breaking_tension = 25.0f}).value();
}

void merge_drops(World& world) {
    const BodyId first = body_with(world, drop);
    for (const BodyId id : world.bodies()) {
        if (world.body(id).user() == drop) static_cast<void>(merge(world, first, id).has_value());  // Some are refused.
    }
}

void work_workshop(World& world, int step) {
    constexpr int period = 100;
    const int beat = step % period;
    const BodyDef above{.position = {scatter(step), 2.5f}, .angle = scatter(step + 1), .reports_touches = true};
    if (beat == 1)
        world.add_body(polygon({{-1, 0}, {1, 0}, {0.8f, 0.7f}, {-0.6f, 0.9f}}, {.cell_size = 0.5f}), above).value();
    if (beat == 10) hang_overload(world);
    if (beat == 20) split(world, body_with(world, drop), 3);
    if (beat == 22) merge_drops(world);
    if (beat == 35) world.add_body(blob({.radius = 0.4f}), above).value();
    if (beat == 50 || beat == 70) cut(world, Segment{{scatter(step) / 2, -1}, {scatter(step + 2), 4}}).value();
    if (beat == 80) erase(world, Circle{{scatter(step), 0.3f}, 0.3f}).value();
    if (step == 160) {
        const GrabId grab = world.add_grab(body_with(world, cloth), {-6, 2.5f}, {.strength = 50}).value();
        world.move_grab(grab, {-6, 0.5f}).value();
    }
    if (step == 250) world.body(body_with(world, sleeper)).apply_impulse({0, 2}).value();

    for (const BodyId id : world.events().left_bounds) world.remove_body(id);
    for (const BodyId id : world.bodies()) {
        const bool is_due = beat == 90 + static_cast<int>(id.index % 10);
        if (is_due && world.body(id).user() == extra && world.body(id).center().x < 5) world.remove_body(id).value();
    }
}

constexpr std::array all{
    Scene{"pile", 130, build_pile, shake_pile},
    Scene{"machines", 130, build_machines, work_machines},
    Scene{"fabrics", 100, build_fabrics, stir_fabrics},
    Scene{"harbor", 90, build_harbor, work_harbor},
    Scene{"workshop", 400, build_workshop, work_workshop},
};

}  // namespace

void Scene::play(World& world, int step) const {
    act(world, step);
    world.step();
}

std::span<const Scene> scenes() {
    return all;
}

const Scene& workshop() {
    return all.back();
}

std::uint64_t hash_with_events(const World& world) {
    detail::Hasher hasher;
    hasher(state_hash(world), world.events());
    return hasher.hash();
}

std::uint64_t hash_of(const Scene& scene, World& world) {
    constexpr int steps_between_hashes = 10;
    detail::Hasher hasher;
    scene.build(world);
    for (int step = 0; step < scene.steps; ++step) {
        scene.play(world, step);
        hasher(world.events());
        if ((step + 1) % steps_between_hashes == 0) hasher(state_hash(world));
        if (step != scene.steps / 2) continue;
        const std::vector<std::byte> bytes = save(world);
        hasher(bytes);
        world = load(bytes).value();
    }
    return hasher.hash();
}

}  // namespace determinism
