#include "demos/mashing.hpp"
#include "scenes/demo/integrator_choices.hpp"
#include "scenes/games/roll/level.hpp"

using namespace demos;
using namespace demos::mashing;

namespace {

constexpr int time_allowed = 40 * 60;

std::vector<pliant::ConstBodyView> pieces_of(const Player& player) {
    auto pieces = bodies_of(player);
    std::erase_if(pieces, [](pliant::ConstBodyView body) { return body.user() != roll::jelly; });
    return pieces;
}

float progress_of(const Player& player) {
    float foremost = roll::limits.lower.x;
    for (const auto piece : pieces_of(player)) foremost = std::max(foremost, piece.center().x);
    return foremost;
}

void play_as_far_as(Player& player, float x) {
    for (int i = 0; i < time_allowed && is_playing(player) && progress_of(player) < x; ++i) player.play_script(1);
}

/// Plays the script with one key broken, for long enough to get home.
Player played_without(Key key) {
    Player player = start("roll");
    for (int i = 0; i < 25 * 60 && is_playing(player); ++i) {
        player.input() = player.demo().script(i);
        player.input().held.set(key, false);
        player.input().pressed.set(key, false);
        wait(player, 1);
    }
    return player;
}

/// It starts as three drops of 1 kg and 0.3 m in radius, and each fruit adds one.
void check_nothing_is_lost(const Player& player) {
    float mass = 0;
    float area = 0;
    for (const auto piece : pieces_of(player)) {
        mass += piece.mass();
        area += piece.rest_area();
    }
    CHECK(mass == within(1e-4, 3 + game_in(player).score()));
    CHECK(area / mass == within(0.02, 3.1416 * 0.3 * 0.3));
}

}  // namespace

TEST_CASE("roll: the script comes home in one piece under every integrator, and grown by what it ate") {
    for (std::size_t integrator = 0; integrator < integrator_choices.size(); ++integrator) {
        CAPTURE(integrator);
        Player player({.demo = find_demo("roll"), .integrator = integrator});
        play_as_far_as(player, roll::limits.upper.x);
        CHECK(game_in(player).outcome() == Outcome::won);
        CHECK(game_in(player).score() >= 5);
        CHECK(pieces_of(player).size() == 1);
        check_nothing_is_lost(player);
        CHECK(std::abs(player.demo().scroll(1).x - progress_of(player)) < 4);
    }
}

TEST_CASE("roll: the way home takes dividing, assembling and sticking") {
    CHECK(progress_of(played_without(Key::d)) < roll::tunnel.lower.x);
    CHECK(progress_of(played_without(Key::a)) < roll::ice_cliff.upper.x);

    const Player fallen = played_without(Key::s);
    CHECK(game_in(fallen).outcome() == Outcome::lost);
    CHECK(progress_of(fallen) > roll::chasm.lower.x);
}

TEST_CASE("roll: the ice cliff is too high for a jelly that has eaten nothing") {
    Player player = start("roll");
    const pliant::ConstBodyView jelly = pieces_of(player).front();
    player.demo().world().body(jelly.id()).teleport({roll::ice_cliff.lower.x - 4, 0}, 0).value();
    player.play_script(8 * 60);
    CHECK(progress_of(player) > roll::ice_cliff.lower.x - 1);
    CHECK(progress_of(player) < roll::ice_cliff.lower.x);
}

TEST_CASE("roll: rolling on without a jump ends in the thorns, and Enter starts again") {
    Player player = played_without(Key::space);
    CHECK(game_in(player).outcome() == Outcome::lost);
    CHECK(game_in(player).score() > 0);
    play_again(player);
    CHECK(is_playing(player));
    CHECK(game_in(player).score() == 0);
    CHECK(progress_of(player) < 1);
}

TEST_CASE("roll: a minute of random keys, spread over the level, breaks nothing") {
    Dice dice;
    for (const float x : {0.0f, 20.0f, 33.0f, 41.0f, 48.0f, 66.0f}) {
        CAPTURE(x);
        Player player = start("roll");
        play_as_far_as(player, x);
        for (int step = 0; step < 10 * 60; ++step) {
            if (!is_playing(player)) {
                player.restart();
                play_as_far_as(player, x);
            }
            for (const Key key : {Key::left, Key::right, Key::space, Key::a, Key::s, Key::d})
                fiddle(player, dice, key, 0.03f);
            wait(player, 1);
            CAPTURE(step);
            if (step % 10 == 0) REQUIRE(is_unbroken(player.demo().world()));
            for (const auto piece : pieces_of(player)) REQUIRE(piece.center().y > roll::limits.lower.y);
        }
        player.input() = {};
        const int score = game_in(player).score();
        wait(player, 45);  // Until it has finished growing.
        if (is_playing(player) && game_in(player).score() == score) check_nothing_is_lost(player);
    }
}
