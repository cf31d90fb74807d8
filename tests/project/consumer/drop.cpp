#include "drop.hpp"

#include <pliant/pliant.hpp>

pliant::Vec2 drop_blob(pliant::Vec2 start) {
    pliant::World world;
    world.add_collider(pliant::Segment{{-5, 0}, {5, 0}}).value();
    const pliant::BodyId ball = world.add_body(pliant::blob({.radius = 0.5f}), {.position = start}).value();
    for (int step = 0; step < 300; ++step) world.step();
    return world.body(ball).center();
}
