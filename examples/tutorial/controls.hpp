#pragma once

#include <SDL.h>

#include <pliant/pliant.hpp>

// Call this before each step: a drive lasts for one.
inline void steer_hero(pliant::BodyView hero) {
    const Uint8* keys = SDL_GetKeyboardState(nullptr);
    const auto stick = static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
    hero.drive_spin(-7 * stick, 5);                  // rad/s counter-clockwise, with at most 5 N m
    hero.drive_velocity({5 * stick, 0}, 8, {1, 0});  // m/s, with at most 8 N, and only along x

    if (keys[SDL_SCANCODE_SPACE] && hero.ground()) hero.set_velocity({hero.velocity().x, 7});
}
