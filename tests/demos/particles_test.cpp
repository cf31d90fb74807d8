#include <cstddef>

#include "demos/playing.hpp"

using namespace demos;

TEST_CASE("demo burst: particles leave one point in all directions, each on its own parabola") {
    Player player = start("burst");
    const auto sparks = bodies_of(player).front();
    REQUIRE(sparks.mass_count() == 600);
    CHECK(height_of(sparks) == 0);
    const Path launch = to_path(sparks.velocities());

    wait(player, 30);
    Swing miss;
    for (std::size_t i = 0; i < launch.size(); ++i) {
        const Vec2 expected = Vec2{0, 6.5f - 9.81f * 0.5f * 0.5f / 2} + launch[i] * 0.5f;
        miss.see(length(sparks.positions()[i] - expected));
    }
    CHECK(miss.most < 0.02f);
    CHECK(height_of(sparks) == within(0.1, 2 * 7 * 0.5));
}

TEST_CASE("demo burst: a click replaces the particles with a burst at that point") {
    Player player = start("burst");
    wait(player, 120);
    player.click({3, 9}, 0);
    wait(player, 1);
    REQUIRE(bodies_of(player).size() == 1);
    CHECK(length(bodies_of(player).front().center() - Vec2{3, 9}) < 0.05f);
}

TEST_CASE("demo fountain: it holds three seconds of drops, which rise as high as their speed allows") {
    Player player = start("fountain");
    const auto water = bodies_of(player).front();
    for (int look = 0; look < 2; ++look) {
        wait(player, 240);
        CHECK(water.mass_count() == 3 * 360);
        CHECK(extent_of(water).upper.y == within(0.03, 0.4 + 10 * 10 / (2 * 9.81)));
    }
}
