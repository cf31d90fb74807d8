#pragma once

#include <cmath>

#include "demos/playing.hpp"
#include "scenes/demo/dice.hpp"
#include "scenes/games/game.hpp"
#include "scenes/reference/measure.hpp"

// For tests that play a game to its end, or at random.

namespace demos::mashing {

inline const Game& game_in(const Player& player) {
    return dynamic_cast<const Game&>(player.demo());
}

inline bool is_playing(const Player& player) {
    return game_in(player).outcome() == Outcome::playing;
}

inline void tap(Player& player, Key key) {
    player.input().pressed.set(key);
    wait(player, 1);
}

/// Presses Enter, and runs the frames in which the testbed would act on it.
inline void play_again(Player& player) {
    tap(player, Key::enter);
    player.clock().set_paused(false);
    player.advance(0);
}

/// Presses or lets go of a key with this chance.
inline void fiddle(Player& player, Dice& dice, Key key, float chance) {
    if (dice.between(0, 1) >= chance) return;
    const bool goes_down = !player.input().held.has(key);
    player.input().held.set(key, goes_down);
    player.input().pressed.set(key, goes_down);
}

/// Whether no body has failed, or has a mass that is not finite or lies in a wall.
inline bool is_unbroken(const pliant::World& world) {
    const auto is_astray = [&](Vec2 point) {
        return !std::isfinite(point.x + point.y) || find_nearest(world, point, 0, {.bodies = false}).value();
    };
    for (const pliant::BodyId id : world.bodies()) {
        for (const Vec2 point : world.body(id).positions()) {
            if (is_astray(point)) return false;
        }
    }
    return world.report().frozen_bodies == 0;
}

inline bool has_crossed_outline(const pliant::World& world) {
    return std::ranges::any_of(reference::outlines_of(world), reference::is_self_crossed);
}

/// Plays the script until the game ends, or for so many seconds.
inline Outcome play_out(Player& player, int seconds) {
    for (int step = 0; step < 60 * seconds && is_playing(player); ++step) player.play_script(1);
    return game_in(player).outcome();
}

}  // namespace demos::mashing
