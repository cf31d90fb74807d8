#include "scenes/demo/player.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>
#include <utility>

#include "scenes/demo/integrator_choices.hpp"

namespace demos {
namespace {

class Stopwatch {
public:
    [[nodiscard]] float milliseconds() const {
        return std::chrono::duration<float, std::milli>(std::chrono::steady_clock::now() - start_).count();
    }

private:
    std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace

Player::Player(const Selection& selection)
    : selection_(selection), setup_(selection.variant, selection.image, selection.saved) {
    restart();
}

void Player::select(const Selection& selection) {
    const bool same_scene = selection.demo == selection_.demo && selection.variant == selection_.variant &&
                            selection.image == selection_.image && selection.saved == selection_.saved;
    selection_ = selection;
    if (same_scene) {
        apply_integrator();
    } else {
        setup_ = Setup(selection.variant, selection.image, selection.saved);
        restart();
    }
}

void Player::restart() {
    hand_.release();
    demo_ = selection_.demo->create(setup_);
    setup_.count_run();
    apply_integrator();
    input_ = {.held = input_.held};
    steps_taken_ = 0;
    step_milliseconds_ = 0;
    energy_history_.clear();
}

void Player::advance(float frame_seconds) {
    if (demo_->is_over() && !hand_.is_holding() && !clock_.is_paused()) restart();
    const Stopwatch stopwatch;
    const int steps = clock_.advance(demo_->world(), frame_seconds, [this] { before_step(); }).value();
    demo_->react();
    blend_ = clock_.blend();
    if (steps > 0) record(steps, stopwatch.milliseconds());
}

void Player::pause_and_step() {
    clock_.set_paused(true);
    step();
}

void Player::play_script(int steps) {
    for (int i = 0; i < steps; ++i) {
        const Input before = std::exchange(input_, demo_->script(steps_taken_));
        input_.stroke = before.stroke;
        work_mouse(before.pointer, input_.pointer);
        step();
    }
}

void Player::click(Vec2 point, float reach) {
    for (pliant::World& world : demo_->worlds()) {
        if (!demo_->handles_dragging() && hand_.take(world, point, reach)) return;
    }
    input_.click = point;
    input_.stroke = pliant::Segment{point, point};
}

void Player::drag_to(Vec2 point) {
    hand_.move_to(point);
    if (input_.stroke) input_.stroke->b = point;
}

void Player::let_go() {
    hand_.release();
    if (input_.stroke) input_.swipe = std::exchange(input_.stroke, {});
}

Census Player::census() const {
    Census census;
    for (const pliant::World& world : demo().worlds()) {
        for (const pliant::BodyId id : world.bodies()) {
            ++census.bodies;
            census.masses += world.body(id).mass_count();
        }
    }
    return census;
}

void Player::work_mouse(std::optional<Vec2> before, std::optional<Vec2> now) {
    constexpr float reach = 0.15f;
    if (now && !before) click(*now, reach);
    if (now) drag_to(*now);
    if (before && !now) let_go();
}

void Player::apply_integrator() {
    if (demo_->worlds().size() == 1) integrator_choices[selection_.integrator].apply(demo_->world());
}

void Player::step() {
    const Stopwatch stopwatch;
    before_step();
    demo_->world().step();
    demo_->react();
    blend_ = 1;
    record(1, stopwatch.milliseconds());
}

void Player::before_step() {
    demo_->update(input_);
    input_ = {.held = input_.held, .stroke = input_.stroke, .cursor = input_.cursor, .pointer = input_.pointer};
    // The clock steps the first world. Any others keep pace here.
    for (pliant::World& world : demo_->worlds().subspan(1)) world.step();
    ++steps_taken_;
}

void Player::record(int steps, float milliseconds) {
    // A plain mean at first, or the cold first step would show for seconds.
    const float smoothing = std::max(1 / static_cast<float>(energy_history_.size() + 1), 0.05f);
    step_milliseconds_ = std::lerp(step_milliseconds_, milliseconds / static_cast<float>(steps), smoothing);
    energy_history_.push_back(demo_->world().energy());
    if (energy_history_.size() > energy_samples) energy_history_.pop_front();
}

}  // namespace demos
