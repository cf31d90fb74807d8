#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "fuzz/forgery.hpp"
#include "support/stage.hpp"

namespace support {

using fuzz::Bytes;

/// The cause that `load` names, or nothing if it accepts the bytes.
inline std::string refusal_of(const Bytes& bytes) {
    const pliant::Result<pliant::World> world = pliant::load(bytes);
    return world ? "" : world.error().message();
}

/// Some of all that a world can hold, in mid-play. formats/1.world is this, as version 1 saved it.
inline pliant::World museum() {
    using namespace pliant;
    World world = world_with<Verlet>({.gravity = {0, -9}, .drag = 0.01f, .bounds = Aabb{{-99, -9}, {99, 99}}});
    add_floor(world, {.friction = 0.9f, .user = 1});
    const auto sleeper = add(world, crate({.mass = 3}), {.position = {-20, 0.51f}, .user = 0xfeed'0000'0000'beef});
    const auto clay = add(world, disc({.circles = 2}),
                          {.position = {-16, 0.6f}, .velocity = {0, -9}, .plasticity = Plasticity{0.01f, 0.4f}});
    const Material rubber{.elasticity = Elasticity{3e6f, 0.45f}};
    add(world, box({.size = {2, 0.2f}, .columns = 6, .rows = 2, .material = rubber, .pinned = {.left = true}}),
        {.position = {-12, 3}});
    add(world, balloon({.points = 12}), {.position = {-8, 0.6f}, .filter = {2, 0xff, -3}, .reports_touches = true});
    const auto cord = add(world, rope({.links = 4, .pin_first = true}), {.position = {-5, 4}});
    const auto bob = add(world, ball({.radius = 0.2f}), {.position = cord.positions()[4]});
    world.add_link({cord.id(), 4}, {bob.id(), 0}, {.rest_length = 0.3f, .breaking_tension = 500.0f, .user = 2}).value();
    const auto door = add(world, capsule(), {.position = {0, 4}});
    world.add_joint({}, door.id(), PinJoint{{0, 4}, {1, 5}, 900.0f, false, Limits{-0.5f, 2}, {}, 3}).value();
    const auto jelly = add(world, blob({.points = 8}), {.position = {3, 3}});
    const GrabId grab = world.add_grab(jelly.id(), {3, 3}).value();
    world.add_collider(Circle{{}, 0.7f}, {.sensor = true, .carrier = jelly.id()}).value();
    add(world, box({.material = {.frequency = 10}}), {.position = {6, 0.51f}});
    world.add_collider(Segment{{-1, 0}, {1, 0}}, {.position = {9, 2}, .spin = 1, .one_way = {0, 1}}).value();
    add_tile_map(world, {"#.#", "###"}, {.tile_size = 0.5f, .collider = {.position = {12, 1}}}).value();
    world.add_pool(Aabb{{15, 0}, {18, 2}}, {.density = 4, .user = 4}).value();
    add(world, crate(), {.position = {16.5f, 2.25f}});
    world.add_collider(Chain{{{20, 2}, {20, 0}, {21, 0}, {21, 2}}}).value();
    const auto oil = world.liquid(world.add_liquid({.density = 900, .viscosity = 0.5f, .user = 5}).value());
    oil.fill(Aabb{{20, 0}, {21, 0.3f}}, {.color = Rgba{250, 200, 20, 128}}).value();
    world.remove_body(add(world, ball(), {.position = {30, 9}}).id()).value();
    run_for(world, 6).value();

    oil.add_particle({25, 5}, {.lifetime = 0.5f}).value();
    cut(world, Segment{{6, -1}, {6, 2}}).value();
    world.remove_body(add(world, ball(), {.position = {30, 9}}).id()).value();
    world.move_grab(grab, {3, 5}).value();
    jelly.grow(2, 1).value();
    run_for(world, 0.25f).value();
    clay.apply_force({0, 1}).value();
    sleeper.set_user(sleeper.user() + 1).value();
    return world;
}

}  // namespace support
