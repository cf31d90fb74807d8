#pragma once

#include <concepts>
#include <type_traits>

#include <pliant/world/world.hpp>

namespace pliant {

namespace detail {

/// While it lives, a world's steps add to its events, which start empty.
template <Scalar T>
class EventGathering {
public:
    explicit EventGathering(BasicWorld<T>& world) : state_(state_of(world)) {
        state_.events.clear();
        report_edits(state_);
        state_.gathers_events.value = true;
    }
    EventGathering(const EventGathering&) = delete;
    EventGathering& operator=(const EventGathering&) = delete;
    ~EventGathering() { state_.gathers_events.value = false; }

private:
    State<T>& state_;
};

}  // namespace detail

/// Turns the uneven times of a game's frames into a world's fixed steps.
template <Scalar T>
class BasicClock {
    using Precise = typename ScalarTraits<T>::Precise;

public:
    /// Runs as many steps as `frame_seconds` have made due, and returns how many. `before_step()` is called before
    /// each: apply forces and read input there, so that the frame rate makes no difference.
    template <std::invocable BeforeStep>
    Result<int> advance(BasicWorld<T>& world, T frame_seconds, BeforeStep before_step) {
        detail::Check check;
        if (check.not_negative(frame_seconds, "clock: the frame time must be finite and not negative").failed()) {
            return check.error();
        }
        const detail::EventGathering<T> gathering(world);
        if (paused_) return 0;
        const auto precise = [](T value) { return static_cast<Precise>(value); };
        due_ += precise(frame_seconds) * precise(speed_) / precise(world.settings().time_step);
        const Precise whole = ScalarTraits<Precise>::floor(due_ + rounding);
        due_ -= whole;
        // Time past the cap is dropped: catching up would make the next frame slower still.
        const int steps = detail::count_up(whole, max_steps_);
        for (int i = 0; i < steps; ++i) {
            before_step();
            world.step();
        }
        return steps;
    }

    Result<int> advance(BasicWorld<T>& world, T frame_seconds) {
        return advance(world, frame_seconds, [] {});
    }

    /// How far this frame is from the step before last to the last, 0 to 1. Pass it to `positions` or `outline`.
    [[nodiscard]] T blend() const { return detail::clamped(static_cast<T>(due_), T(0), T(1)); }

    /// While it is paused, `advance` runs no step and `blend` stays.
    void set_paused(bool paused) { paused_ = paused; }
    [[nodiscard]] bool is_paused() const { return paused_; }

    /// Simulated seconds for each real one: 0.25 is slow motion. The steps keep their length.
    Status set_speed(T speed) {
        detail::Check check;
        if (!check.not_negative(speed, "clock: the speed must be finite and not negative").failed()) speed_ = speed;
        return check.status();
    }
    [[nodiscard]] T speed() const { return speed_; }

    /// The most steps that one frame may run.
    Status set_max_steps(int steps) {
        detail::Check check;
        if (!check.count(steps, 1, limits::steps, "clock: max_steps must be 1 to 100,000,000").failed())
            max_steps_ = steps;
        return check.status();
    }
    [[nodiscard]] int max_steps() const { return max_steps_; }

private:
    /// In steps. Six sixtieths of a second make a tenth, although neither is exact in binary.
    static constexpr Precise rounding = Precise(1e-4);

    Precise due_ = 0;  ///< In steps.
    T speed_ = 1;
    int max_steps_ = 8;
    bool paused_ = false;
};

using Clock = BasicClock<float>;

/// Runs the whole number of steps that comes nearest to `seconds`, and returns that number.
template <Scalar T>
Result<int> run_for(BasicWorld<T>& world, std::type_identity_t<T> seconds) {
    detail::Check check;
    check.not_negative(seconds, "run_for: the time must be finite and not negative");
    const T steps = check.failed() ? T(0) : detail::nearest_whole(seconds / world.settings().time_step);
    check.that(steps <= T(limits::steps), ErrorCode::too_large, "run_for: that is more than 100,000,000 steps");
    if (check.failed()) return check.error();
    const detail::EventGathering<T> gathering(world);
    for (int i = static_cast<int>(steps); i > 0; --i) world.step();
    return static_cast<int>(steps);
}

}  // namespace pliant
