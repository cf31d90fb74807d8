// A jelly blob in a room: the arrow keys push it and space makes it hop. Needs only pliant and SDL 2.0.18 or later.
//   c++ -std=c++20 -O2 -I include examples/minimal.cpp $(sdl2-config --cflags --libs)
#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <vector>

#include <pliant/pliant.hpp>

// The world is in meters with y up. The window shows 8 x 6 of them.
static SDL_Vertex vertex(pliant::Vec2 point) {
    return {{400 + 100 * point.x, 600 - 100 * point.y}, {255, 118, 112, 255}, {}};
}

static void draw(SDL_Renderer* renderer, pliant::BodyView body, float blend) {
    const auto outline = body.outline(blend);  // between the last two steps, so motion is smooth at any frame rate
    std::vector<SDL_Vertex> fan;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        fan.insert(fan.end(),
                   {vertex(body.center(blend)), vertex(outline[i]), vertex(outline[(i + 1) % outline.size()])});
    }
    SDL_SetRenderDrawColor(renderer, 27, 30, 48, 255);
    SDL_RenderClear(renderer);
    SDL_RenderGeometry(renderer, nullptr, fan.data(), static_cast<int>(fan.size()), nullptr, 0);
    SDL_RenderPresent(renderer);
}

int main() {
    SDL_Window* window = nullptr;
    SDL_Renderer* renderer = nullptr;
    SDL_SetHint(SDL_HINT_RENDER_VSYNC, "1");
    if (SDL_Init(SDL_INIT_VIDEO) != 0 || SDL_CreateWindowAndRenderer(800, 600, 0, &window, &renderer) != 0) {
        SDL_Log("%s", SDL_GetError());
        return 1;
    }

    pliant::World world;
    world.add_collider(pliant::Chain{.points = {{-4, 0}, {4, 0}, {4, 6}, {-4, 6}}, .closed = true}).value();
    const auto shape = pliant::blob({.radius = 0.8f, .points = 32, .mass = 1});
    const pliant::BodyId jelly = world.add_body(shape, {.position = {-2, 4}, .velocity = {2, 0}}).value();

    pliant::Clock clock;
    Uint64 last_frame = SDL_GetTicks64();
    for (bool running = true; running;) {
        for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
            if (event.type == SDL_QUIT) running = false;
            if (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_SPACE && event.key.repeat == 0) {
                world.body(jelly).apply_impulse({0, 6});
            }
        }
        const Uint8* keys = SDL_GetKeyboardState(nullptr);
        const auto steering = static_cast<float>(keys[SDL_SCANCODE_RIGHT] - keys[SDL_SCANCODE_LEFT]);
        world.set_gravity({6 * steering, -9.81f}).value();

        const Uint64 now = SDL_GetTicks64();
        clock.advance(world, static_cast<float>(now - last_frame) / 1000).value();
        last_frame = now;
        draw(renderer, world.body(jelly), clock.blend());
    }
    SDL_Quit();
    return 0;
}
