#pragma once

#include <cstddef>
#include <deque>
#include <memory>
#include <optional>

#include <pliant/pliant.hpp>

#include "scenes/demo/demo.hpp"
#include "scenes/demo/hand.hpp"

namespace demos {

/// Which demo to play, and how.
struct Selection {
    const DemoInfo* demo = nullptr;
    std::size_t variant = 0;
    std::size_t integrator = 0;                    ///< An index into integrator_choices.
    std::shared_ptr<const Image> image{};          ///< For the sprite demo; null for its own.
    std::shared_ptr<const pliant::World> saved{};  ///< See `open_world`.

    bool operator==(const Selection&) const = default;
};

struct Census {
    std::size_t bodies = 0;
    std::size_t masses = 0;
};

/// Runs a demo: keeps its time, hands it the input, and measures it.
class Player {
public:
    static constexpr std::size_t energy_samples = 360;

    explicit Player(const Selection& selection);

    /// Starts afresh with default sliders, unless only the integrator changes.
    void select(const Selection& selection);
    /// Rebuilds the demo from the sliders as they are now.
    void restart();

    /// Takes the steps that are due after a frame of this length.
    void advance(float frame_seconds);
    void pause_and_step();
    /// Takes steps with the demo's own script as the input.
    void play_script(int steps);

    /// Takes hold of the body within `reach` of a point, or else passes the click to the demo and starts a stroke.
    void click(Vec2 point, float reach);
    /// Moves the hand, or the end of the stroke.
    void drag_to(Vec2 point);
    void let_go();

    [[nodiscard]] float blend() const { return clock_.is_paused() ? 1 : blend_; }

    [[nodiscard]] const Selection& selection() const { return selection_; }
    [[nodiscard]] const Demo& demo() const { return *demo_; }
    [[nodiscard]] Demo& demo() { return *demo_; }
    [[nodiscard]] const std::deque<pliant::Energy>& energy_history() const { return energy_history_; }
    [[nodiscard]] float step_milliseconds() const { return step_milliseconds_; }
    /// Of all the demo's worlds.
    [[nodiscard]] Census census() const;
    /// For slow motion.
    [[nodiscard]] Slider speed_slider() const { return {"Speed", clock_.speed(), 0.02f, 1}; }
    Setup& setup() { return setup_; }
    Input& input() { return input_; }
    Hand& hand() { return hand_; }
    pliant::Clock& clock() { return clock_; }

private:
    void apply_integrator();
    void work_mouse(std::optional<Vec2> before, std::optional<Vec2> now);
    void step();
    void before_step();
    void record(int steps, float milliseconds);

    Selection selection_;
    Setup setup_;
    std::unique_ptr<Demo> demo_;
    pliant::Clock clock_;
    Input input_;
    Hand hand_;
    int steps_taken_ = 0;
    float blend_ = 1;
    float step_milliseconds_ = 0;
    std::deque<pliant::Energy> energy_history_;
};

}  // namespace demos
