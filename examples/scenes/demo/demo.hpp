#pragma once

#include <cstddef>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include <pliant/pliant.hpp>

#include "scenes/demo/input.hpp"
#include "scenes/demo/setup.hpp"
#include "scenes/draw/canvas.hpp"
#include "scenes/draw/paint.hpp"

namespace demos {

/// A scene with its rules. Its constructor fills the world; a Player steps it.
class Demo {
public:
    Demo(const Demo&) = delete;
    Demo& operator=(const Demo&) = delete;
    virtual ~Demo() = default;

    /// Runs before each step.
    virtual void update(const Input& /*input*/) {}

    /// Runs after the steps of each frame, when the world has the events of them all.
    virtual void react() {}

    /// Stands in for the player in screenshots and tests. Steps count from 0.
    [[nodiscard]] virtual Input script(int /*step*/) const { return {}; }

    /// `blend` runs from 0 at the step before the last to 1 at the last.
    virtual void draw(Canvas& canvas, float blend) const { paint_world(canvas, world(), blend); }

    /// Whether there is nothing more to see, so that the testbed should start it again.
    [[nodiscard]] virtual bool is_over() const { return false; }

    /// Whether a click on a body comes as input too, instead of the testbed dragging that body.
    [[nodiscard]] virtual bool handles_dragging() const { return false; }

    /// The angle by which the picture is turned clockwise.
    [[nodiscard]] virtual float tilt(float /*blend*/) const { return 0; }

    /// How far the camera has moved from the first view, to follow something.
    [[nodiscard]] virtual Vec2 scroll(float /*blend*/) const { return {}; }

    /// The part of the world to show at first.
    [[nodiscard]] Aabb view() const { return view_; }

    [[nodiscard]] pliant::World& world() { return worlds_.front(); }
    [[nodiscard]] const pliant::World& world() const { return worlds_.front(); }
    [[nodiscard]] std::span<pliant::World> worlds() { return worlds_; }
    [[nodiscard]] std::span<const pliant::World> worlds() const { return worlds_; }

protected:
    /// A demo that asks for several worlds chooses their integrators itself.
    explicit Demo(Aabb view, const pliant::WorldDef& settings = {}, std::size_t world_count = 1)
        : view_(view), worlds_(world_count, pliant::World::create(settings).value()) {}

private:
    Aabb view_;
    std::vector<pliant::World> worlds_;
};

struct Control {
    std::string keys;
    std::string effect;
};

/// Stands in for a key on a touch screen.
struct Button {
    Key key;
    std::string label;
};

/// The buttons under each thumb.
struct Pad {
    std::vector<Button> left{};
    std::vector<Button> right{};
};

/// The left and right arrows.
inline std::vector<Button> steering() {
    return {{Key::left, "Left"}, {Key::right, "Right"}};
}

/// A demo's entry in the catalog.
struct DemoInfo {
    std::string name;
    std::string summary;
    std::unique_ptr<Demo> (*create)(Setup&) = nullptr;
    std::vector<Control> controls{};
    std::vector<std::string> variants{};
    std::vector<Pad> pads{};  ///< For a demo that takes keys: one, or one for each variant.
};

template <class Scene>
std::unique_ptr<Demo> create(Setup& setup) {
    return std::make_unique<Scene>(setup);
}

}  // namespace demos
