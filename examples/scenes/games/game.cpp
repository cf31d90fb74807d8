#include "scenes/games/game.hpp"

#include <utility>

namespace demos {

void Game::update(const Input& input) {
    const bool playing = outcome_ == Outcome::playing;
    if (!playing && input.pressed.has(Key::enter)) again_ = true;
    play(playing ? input : Input{});
}

void Game::draw(Canvas& canvas, float blend) const {
    paint(canvas, blend);
    canvas.caption({0.5f, 0.04f}, status(), palette::cream, Lettering::plain);
    if (outcome_ == Outcome::playing) return;
    canvas.veil(faded(palette::night, 0.4f));
    const Color color = outcome_ == Outcome::won ? palette::mint : palette::coral;
    canvas.caption({0.5f, 0.25f}, headline_, color, Lettering::large);
    canvas.caption({0.5f, 0.32f}, "Enter plays again", palette::cream, Lettering::plain);
}

void Game::end(Outcome outcome, std::string headline) {
    if (outcome_ != Outcome::playing) return;
    outcome_ = outcome;
    headline_ = std::move(headline);
}

}  // namespace demos
