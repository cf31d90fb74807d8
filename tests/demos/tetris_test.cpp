#include <numbers>

#include "demos/mashing.hpp"
#include "scenes/demo/integrator_choices.hpp"
#include "scenes/games/tetris/well.hpp"

namespace demos::tetris_test {

using mashing::game_in;
using mashing::tap;

TEST_CASE("tetris: the script cuts out three rows and wins, under every integrator") {
    for (std::size_t integrator = 0; integrator < integrator_choices.size(); ++integrator) {
        CAPTURE(integrator);
        Player player({.demo = find_demo("tetris"), .integrator = integrator});
        player.setup().sliders().front().value = 3;
        player.setup().sliders()[1].value = 85;  // At the default, the script can lose.
        player.restart();
        CHECK(mashing::play_out(player, 120) == Outcome::won);
        CHECK(game_in(player).score() >= 300);
        CHECK(std::ranges::any_of(bodies_of(player), [](auto body) { return body.rest_area() < 3.5f; }));
    }
}

TEST_CASE("tetris: a tap moves a piece by one column, or turns it by a quarter") {
    Player player = start("tetris");
    wait(player, 5);
    const auto piece = bodies_of(player).front();
    const float x = piece.center().x;
    tap(player, Key::left);
    wait(player, 30);
    CHECK(x - piece.center().x == within(0.02, static_cast<double>(tetris::column_width)));
    tap(player, Key::z);
    wait(player, 30);
    CHECK(piece.angle() == within(0.02, std::numbers::pi / 2));
}

TEST_CASE("tetris: pieces that are only dropped pile up to the top, and Enter starts again") {
    Player player = start("tetris");
    player.setup().sliders()[1].value = 98;  // So that luck fills no row.
    player.restart();
    for (int step = 0; step < 9000 && game_in(player).outcome() == Outcome::playing; ++step) tap(player, Key::space);
    CHECK(game_in(player).outcome() == Outcome::lost);

    mashing::play_again(player);
    CHECK(game_in(player).outcome() == Outcome::playing);
    CHECK(bodies_of(player).size() == 1);
}

TEST_CASE("tetris: a minute of random keys keeps all the jelly in the well, and none of it tangled") {
    Player player = start("tetris");
    player.setup().sliders()[0].value = 40;
    player.setup().sliders()[1].value = 80;  // So that luck cuts many rows.
    player.restart();
    Dice dice(1);
    int steps_crossed = 0;
    for (int step = 0; step < 3600; ++step) {
        for (const Key key : {Key::left, Key::right, Key::up, Key::z, Key::down, Key::space})
            mashing::fiddle(player, dice, key, 0.05f);
        wait(player, 1);
        if (step % 10 != 0) continue;
        CAPTURE(step);
        REQUIRE(mashing::is_unbroken(player.demo().world()));
        const auto is_outside = [](auto body) {
            return body.center().x < 0 || body.center().x > tetris::well_width || body.center().y < 0;
        };
        REQUIRE(std::ranges::count_if(bodies_of(player), is_outside) == 1);  // The next piece.
        // A hard landing can fold a corner shut, and its sides then overlap for a moment.
        steps_crossed = mashing::has_crossed_outline(player.demo().world()) ? steps_crossed + 10 : 0;
        REQUIRE(steps_crossed <= 60);
    }
    CHECK(game_in(player).score() >= 300);
}

}  // namespace demos::tetris_test
