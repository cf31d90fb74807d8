#include "demos/mashing.hpp"

using namespace demos;
using namespace demos::mashing;

TEST_CASE("demo water: the dam breaks, all that floats stays up, the balloon holds, and the dyes mix") {
    Player player = start("water");
    const pliant::World& world = player.demo().world();
    const auto water = world.liquid({1, 1});
    const std::size_t at_first = water.particle_count();
    player.play_script(840);
    CHECK(water.particle_count() > at_first);
    CHECK(water.count(Aabb{{-5.5f, 0}, {5.5f, 9}}).value() == water.particle_count());
    CHECK(water.count(Aabb{{0, 0}, {5.5f, 9}}).value() == demos::within(0.2, double(water.particle_count()) / 2));
    const auto bodies = bodies_of(player);
    for (const std::size_t floater : {0U, 1U}) CHECK(extent_of(bodies[floater]).lower.y > 0.8f);
    const auto filling = world.liquid({0, 1});
    CHECK(filling.count(pliant::Polygon{reference::copy_of(bodies[2].outline())}).value() == filling.particle_count());
    const auto is_tinted = [](pliant::Rgba color) { return color.r > 80 && color.r < 200; };
    CHECK(std::ranges::count_if(water.colors(), is_tinted) > 200);
    CHECK(is_unbroken(world));
}

TEST_CASE("dig: the script fills the tub, by the gems, the flap and the wheel") {
    Player player = start("dig");
    CHECK(play_out(player, 40) == Outcome::won);
    CHECK(game_in(player).score() > 300);
    CHECK(std::abs(bodies_of(player)[1].angle()) > 3);
    CHECK(is_unbroken(player.demo().world()));
}

TEST_CASE("dig: a hole in the wrong place loses the water, and Enter starts again") {
    Player player = start("dig");
    player.click({-3.5f, 7.3f}, 0);
    wait(player, 1);
    player.drag_to({-3.5f, 4.4f});
    for (int step = 0; step < 900 && game_in(player).outcome() == Outcome::playing; ++step) wait(player, 1);
    CHECK(game_in(player).outcome() == Outcome::lost);
    play_again(player);
    CHECK(game_in(player).outcome() == Outcome::playing);
}
