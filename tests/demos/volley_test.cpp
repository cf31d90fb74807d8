#include "demos/mashing.hpp"
#include "scenes/demo/integrator_choices.hpp"
#include "scenes/games/volley/court.hpp"

using namespace demos;
using namespace demos::mashing;

namespace {

constexpr std::size_t two_players = 1;
constexpr int longest_match = 10 * 60 * 60;

pliant::ConstBodyView body_of(const Player& player, volley::Role role) {
    const auto bodies = bodies_of(player);
    return *std::ranges::find(bodies, std::uint64_t{role}, [](pliant::ConstBodyView body) { return body.user(); });
}

}  // namespace

TEST_CASE("volley: the script beats the computer under every integrator, after rallies") {
    for (std::size_t integrator = 0; integrator < integrator_choices.size(); ++integrator) {
        CAPTURE(integrator);
        Player player({.demo = find_demo("volley"), .integrator = integrator});
        int returns = 0;
        for (int step = 0; step < longest_match && is_playing(player); ++step) {
            const float before = body_of(player, volley::the_ball).center().x;
            player.play_script(1);
            const Vec2 now = body_of(player, volley::the_ball).center();
            if (before > 0 && now.x < 0 && now.x > -1) ++returns;
        }
        CHECK(game_in(player).outcome() == Outcome::won);
        CHECK(game_in(player).score() == 5);
        CHECK(returns > 0);
    }
}

TEST_CASE("volley: a player who stands by the wall loses, and Enter starts again") {
    Player player = start("volley");
    player.input().held.set(Key::left);
    for (int step = 0; step < longest_match && is_playing(player); ++step) wait(player, 1);
    CHECK(game_in(player).outcome() == Outcome::lost);
    play_again(player);
    CHECK(is_playing(player));
    CHECK(game_in(player).score() == 0);
}

TEST_CASE("volley: a ball that is kept on one side is a fault") {
    Player player = start("volley", two_players);
    player.click(body_of(player, volley::the_ball).center(), 0);
    player.hand().move_to({4, 6});
    wait(player, 8 * 60);
    CHECK(game_in(player).score() == 0);
    wait(player, 2 * 60);
    CHECK(game_in(player).score() == 1);
}

TEST_CASE("volley: two players each have their own keys, and neither can cross the net") {
    Player player = start("volley", two_players);
    const auto left = body_of(player, volley::left_player);
    const auto right = body_of(player, volley::right_player);
    Swing height;
    for (const Key key : {Key::d, Key::w}) player.input().held.set(key);
    for (int step = 0; step < 120; ++step) {
        wait(player, 1);
        height.see(left.bounds().lower.y);
    }
    CHECK(height.most > 1);
    CHECK(left.center().x == within(0.25, static_cast<double>(-volley::player_radius - volley::net_width)));
    CHECK(right.center().x == within(0.05, static_cast<double>(volley::half_court / 2)));

    player.input().held.set(Key::left);
    wait(player, 120);
    CHECK(right.center().x == within(0.25, static_cast<double>(volley::player_radius + volley::net_width)));
}

TEST_CASE("volley: a minute of random keys breaks nothing, alone or in two") {
    Dice dice;
    for (const std::size_t variant : {0U, 1U}) {
        Player player = start("volley", variant);
        for (int step = 0; step < 60 * 60; ++step) {
            CAPTURE(variant);
            CAPTURE(step);
            for (const Key key : {Key::left, Key::right, Key::up, Key::a, Key::d, Key::w})
                fiddle(player, dice, key, 0.05f);
            wait(player, 1);
            if (!is_playing(player)) play_again(player);
            if (step % 5 == 0) REQUIRE(is_unbroken(player.demo().world()));
            REQUIRE(body_of(player, volley::left_player).center().x < 0);
            REQUIRE(body_of(player, volley::right_player).center().x > 0);
            for (const auto body : bodies_of(player)) {
                const auto [x, y] = body.center();
                REQUIRE((std::abs(x) < volley::half_court && y > 0 && y < volley::hall_height));
            }
        }
    }
}
