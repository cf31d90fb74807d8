#include <cmath>
#include <numbers>

#include "demos/playing.hpp"

using namespace demos;

TEST_CASE("demo blob: it squashes and rolls across the cave, keeping its area") {
    Player player = start("blob");
    const auto blob = bodies_of(player).front();
    Swing area, height, x, angle;
    for (int step = 0; step < 720; ++step) {
        player.play_script(1);
        area.see(blob.area() / blob.rest_area());
        height.see(height_of(blob) / 1.6f);
        x.see(blob.center().x);
        angle.see(blob.angle());
    }
    CHECK(area.least > 0.9f);
    CHECK(area.most < 1.1f);
    CHECK(height.least < 0.8f);
    CHECK(angle.most - angle.least > std::numbers::pi_v<float>);
    CHECK(x.most > 3);
    CHECK(x.most < 5.8f);
    CHECK(x.least > -5.8f);
}

TEST_CASE("demo blob: space launches it at 6.5 m/s from the ground and does nothing in the air") {
    Player player = start("blob");
    const auto blob = bodies_of(player).front();
    player.input().pressed.set(Key::space);
    wait(player, 1);
    CHECK(blob.velocity().y < 0);

    wait(player, 900);
    player.input().pressed.set(Key::space);
    wait(player, 1);
    CHECK(blob.velocity().y == within(0.05, 6.5));
}

TEST_CASE("demo torus: both rings bounce, and only the one with the steep falloff squashes") {
    Player player = start("torus");
    const auto rings = bodies_of(player);
    REQUIRE(rings.size() == 2);
    Swing stiff_height, jelly_height, stiff_rise, jelly_rise;
    for (int step = 0; step < 180; ++step) {
        wait(player, 1);
        stiff_height.see(height_of(rings[0]) / 2);
        jelly_height.see(height_of(rings[1]) / 2);
        stiff_rise.see(rings[0].velocity().y);
        jelly_rise.see(rings[1].velocity().y);
    }
    CHECK(stiff_height.least > 0.9f);
    CHECK(jelly_height.least < 0.75f);
    CHECK(stiff_rise.most > 2);
    CHECK(jelly_rise.most > 2);
    for (const auto ring : rings) CHECK(ring.springs().size() == ring.mass_count() * (ring.mass_count() - 1) / 2);
}

TEST_CASE("demo pinned-torus: the ring stretches as it swings to the other side of its pin") {
    Player player = start("pinned-torus");
    const auto ring = bodies_of(player).front();
    Swing x, depth;
    for (int step = 0; step < 120; ++step) {
        wait(player, 1);
        x.see(ring.center().x);
        depth.see(-extent_of(ring).lower.y);
    }
    CHECK(x.least < -0.7f);
    CHECK(depth.most > 2.2f);  // The diameter is 2.

    int masses_at_pin = 0;
    for (const Vec2 position : ring.positions()) masses_at_pin += length(position) < 1e-4f ? 1 : 0;
    CHECK(masses_at_pin == 1);
}

TEST_CASE("demo sphere: the disc ripples after it lands, and ends up slumped") {
    Player player = start("sphere");
    const auto disc = bodies_of(player).front();
    wait(player, 120);
    Swing height;
    for (int step = 0; step < 60; ++step) {
        wait(player, 1);
        height.see(height_of(disc));
    }
    CHECK(height.most - height.least > 0.1f);

    wait(player, 900);
    CHECK(height_of(disc) < 1.8f);  // The diameter is 2.
    CHECK(disc.area() > 0.7f * disc.rest_area());
}
