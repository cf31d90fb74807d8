#include <initializer_list>

#include "demos/mashing.hpp"
#include "scenes/demo/integrator_choices.hpp"

namespace demos::bridge_test {

using mashing::game_in;
using mashing::tap;

namespace {

void place(Player& player, std::initializer_list<Vec2> points) {
    for (const Vec2 point : points) {
        player.click(point, 0);
        player.let_go();
        wait(player, 20);
    }
}

std::size_t beam_count(const Player& player) {
    return player.demo().world().links().size();
}

}  // namespace

TEST_CASE("bridge: a deep truss carries the truck under every integrator, with no beam lost") {
    for (std::size_t integrator = 0; integrator < integrator_choices.size(); ++integrator) {
        CAPTURE(integrator);
        Player player({.demo = find_demo("bridge"), .integrator = integrator});
        player.play_script(230);
        const std::size_t beams = beam_count(player);
        CHECK(mashing::play_out(player, 10) == Outcome::won);
        CHECK(beam_count(player) == beams);
        CHECK(game_in(player).score() == 100 * (1 + 16 - 11));
    }
}

TEST_CASE("bridge: a shallow truss bears itself but snaps under the truck, and Enter starts again") {
    Player player = start("bridge");
    place(player, {{-4.6f, -0.9f}, {-3.6f, 0}, {4.6f, -0.9f}, {3.6f, 0}, {-2.4f, -0.9f}, {2.4f, -0.9f}});
    place(player, {{-1.2f, 0}, {1.2f, 0}, {0, -1.1f}});
    wait(player, 60);
    const std::size_t beams = beam_count(player);
    CHECK(beams == 2 * 9 + 3);  // Two for each point, and three more where the halves meet.

    tap(player, Key::space);
    wait(player, 300);
    CHECK(beam_count(player) < beams);
    CHECK(game_in(player).outcome() == Outcome::lost);
    CHECK(game_in(player).score() == 0);

    mashing::play_again(player);
    CHECK(game_in(player).outcome() == Outcome::playing);
    CHECK(beam_count(player) == 0);
}

TEST_CASE("bridge: a point needs room and two neighbors, and undo takes back its beams") {
    Player player = start("bridge");
    place(player, {{0, 0}, {-6.5f, -0.8f}, {-5.7f, -0.3f}, {-4.5f, 1.5f}});  // Too far, in rock, too near, one beam.
    CHECK(beam_count(player) == 0);
    place(player, {{-4.5f, 0}, {-4.5f, -1.7f}});
    CHECK(beam_count(player) == 2 + 3);
    for (const std::size_t left : {2U, 0U, 0U}) {
        tap(player, Key::z);
        CHECK(beam_count(player) == left);
    }
}

TEST_CASE("bridge: no more than 16 points can be placed") {
    Player player = start("bridge");
    for (const float side : {-1.0f, 1.0f}) {
        for (const float x : {5.1f, 4.2f})
            place(player, {{side * x, 0}, {side * x, -1}, {side * x, -2}, {side * x, 1}});
    }
    const std::size_t beams = beam_count(player);
    place(player, {{-3.2f, -1}});
    CHECK(beam_count(player) == beams);
    tap(player, Key::z);
    const std::size_t fewer = beam_count(player);
    place(player, {{-3.2f, -1}});
    CHECK(beam_count(player) > fewer);
}

TEST_CASE("bridge: a minute of random building and driving breaks nothing but beams") {
    Player player = start("bridge");
    Dice dice(1);
    std::size_t most_beams = 0;
    for (int step = 0; step < 3600; ++step) {
        if (dice.between(0, 1) < 0.2f) player.click({dice.between(-7, 7), dice.between(-3, 2)}, 0);
        mashing::fiddle(player, dice, Key::z, 0.02f);
        if (step % 900 == 450) tap(player, Key::space);
        if (step % 900 == 899) mashing::play_again(player);
        wait(player, 1);
        most_beams = std::max(most_beams, beam_count(player));
        if (step % 5 != 0) continue;
        CAPTURE(step);
        REQUIRE(mashing::is_unbroken(player.demo().world()));
        REQUIRE_FALSE(mashing::has_crossed_outline(player.demo().world()));
    }
    CHECK(most_beams > 20);
}

}  // namespace demos::bridge_test
