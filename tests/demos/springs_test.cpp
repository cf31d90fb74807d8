#include <array>
#include <cmath>

#include "demos/playing.hpp"

using namespace demos;

TEST_CASE("demo string: the damped chain settles where Hooke's law says while the other bounces on") {
    Player player = start("string");
    const auto chains = bodies_of(player);
    REQUIRE(chains.size() == 2);
    wait(player, 1500);
    CHECK(player.demo().world().time() == within(1e-4, 15));

    // Seven springs of 0.45 m and 15 N/m carry 7, 6, ... 1 masses of 0.1 kg.
    CHECK(height_of(chains[1]) == within(0.002, 7 * 0.45 + 28 * 0.1 * 9.8 / 15));
    Swing lively;
    for (int step = 0; step < 500; ++step) {
        wait(player, 1);
        lively.see(height_of(chains[0]));
    }
    CHECK(lively.most - lively.least > 2);
    CHECK(chains[0].positions()[0].y == doctest::Approx(0));
}

TEST_CASE("demo sheet: the push lifts the bottom at once and the middle later, and the top stays") {
    Player player = start("sheet");
    const auto sheet = bodies_of(player).front();
    const auto in_row = [&sheet](pliant::MassIndex row) { return sheet.mass_at(25 * row + 12); };
    wait(player, 1800);

    player.input().pressed.set(Key::space);
    wait(player, 1);
    CHECK(in_row(0).velocity().y > 1);
    CHECK(std::abs(in_row(9).velocity().y) < 0.05f);

    Swing middle;
    for (int step = 0; step < 30; ++step) {
        wait(player, 1);
        middle.see(in_row(9).velocity().y);
    }
    CHECK(middle.most > 0.5f);
    CHECK(in_row(18).position().y == within(1e-5, 1.5));
}

TEST_CASE("demo drum: the wave crosses the grid at its speed of sound, and the rim stays") {
    Player player = start("drum");
    const auto drum = bodies_of(player).front();
    const auto right_of_middle = [&drum](pliant::MassIndex cells) { return drum.mass_at(41 * 20 + 20 + cells); };

    // The crest has passed a mass when that mass is farthest out.
    std::array<Swing, 2> x;
    std::array<int, 2> crest_step{};
    for (int step = 0; step < 60; ++step) {
        wait(player, 1);
        for (const pliant::MassIndex probe : {0U, 1U}) {
            const float now = right_of_middle(7 + 8 * probe).position().x;
            if (now > x[probe].most) crest_step[probe] = step;
            x[probe].see(now);
        }
    }
    // Sides of stiffness k and diagonals of k / 2, on masses m that lie h apart, carry sound at h sqrt(1.5 k / m).
    const double speed = 0.8 * 60 / (crest_step[1] - crest_step[0]);
    CHECK(speed == within(0.1, 0.1 * std::sqrt(1.5 * 2 / 0.01)));
    CHECK(right_of_middle(20).position().x == within(1e-5, 2));
}

TEST_CASE("demo integrators: Euler, Verlet and RK4 keep the energy that XPBD loses") {
    Player player = start("integrators");
    const auto worlds = player.demo().worlds();
    REQUIRE(worlds.size() == 4);
    const float at_first = worlds[0].energy().total();
    wait(player, 600);
    for (const pliant::World& world : worlds.first(3)) CHECK(world.energy().total() / at_first == within(0.05, 1));
    CHECK(worlds[3].energy().total() / at_first < 0.5f);
}
