#include <algorithm>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/draw/backdrop.hpp"
#include "scenes/draw/sprite.hpp"
#include "scenes/paintings/paintings.hpp"

namespace demos {
namespace {

using namespace pliant;

constexpr Vec2 start{0, 0.5f};
constexpr float wall_x = 24;
constexpr float tire_radius = 0.4f;

/// Nodes and beams.
Blueprint chassis() {
    const Path outline{{-1.8f, 0},     {1.8f, 0},       {1.8f, 0.7f},    {0.72f, 0.72f},
                       {0.32f, 1.36f}, {-1.05f, 1.36f}, {-1.32f, 0.72f}, {-1.8f, 0.7f}};
    return polygon(outline, {.cell_size = 0.4f, .mass = 400, .material = {.frequency = 15.4f, .damping_ratio = 0.08f}})
        .value();
}

class CrashDemo : public Demo {
public:
    explicit CrashDemo(Setup& setup)
        : Demo(Aabb{{-4, -1}, {6, 6}}), top_speed_(setup.slider("Speed (m/s)", 14, 3, 18)) {
        world().add_collider(Aabb{{-30, -8}, {wall_x + 20, 0}}, {.friction = 1}).value();
        world().add_collider(Aabb{{wall_x, 0}, {wall_x + 1, 3.6f}}).value();
        world().add_collider(Aabb{{-15, 0}, {-14, 3.6f}}).value();

        const Plasticity steel{.yield_strain = setup.slider("Yield strain", 0.005f, 0.003f, 0.1f), .max_strain = 0.6f};
        car_ = world().add_body(chassis(), {.position = start, .plasticity = steel}).value();
        sprites_.emplace_back(world(), car_, paintings::car(), 0.1f);
        for (const float x : {-1.1f, 1.1f}) {
            const Vec2 hub = start + Vec2{x, -0.08f};
            const BodyId tire =
                add(paintings::tire(), blob({.radius = tire_radius, .mass = 25, .material = {.frequency = 26}}), hub);
            axles_.push_back(
                world()
                    .add_joint(car_, tire,
                               WheelJoint{.point = hub, .frequency = 2.5f, .breaking_force = x > 0 ? 2e4f : 1e5f})
                    .value());
        }
        bolt_on(paintings::suitcase(), {0.8f, 0.36f}, {-0.4f, 1.55f}, 10, 500);
        bolt_on(paintings::bumper(), {0.16f, 0.3f}, {1.89f, 0.17f}, 8, 5000);
        bolt_on(paintings::bumper(), {0.16f, 0.3f}, {-1.89f, 0.17f}, 8, 5000);
    }

    void update(const Input& input) override {
        const float throttle = (input.held.has(Key::right) ? 1.0f : 0.0f) - (input.held.has(Key::left) ? 1.0f : 0.0f);
        const Motor engine{.spin = -throttle * top_speed_ / tire_radius, .max_torque = throttle != 0 ? 800.0f : 60.0f};
        for (const JointId axle : axles_) {
            if (const auto joint = world().joint(axle)) joint.set_motor(engine).value();
        }
        shows_beams_ = shows_beams_ != input.pressed.has(Key::space);
    }

    [[nodiscard]] Input script(int step) const override {
        Input input;
        input.held.set(Key::right, step < 180);
        input.held.set(Key::left, step >= 280 && step < 310);
        return input;
    }

    [[nodiscard]] Vec2 scroll(float blend) const override {
        return {std::min(world().body(car_).center(blend).x, wall_x - 4.8f), 0};
    }

    void draw(Canvas& canvas, float blend) const override {
        paint_night_sky(canvas, {view().lower + scroll(blend), view().upper + scroll(blend)});
        for (const float x : {-9.0f, 3.5f, 13.0f}) {
            stamp(canvas, paintings::cherry_tree(), {{x, 0}});
            stamp(canvas, paintings::reeds(), {{x + 3.5f, 0}});
        }
        paint_colliders(canvas, world(), blend);
        for (const float x : {-15.0f, wall_x}) stamp(canvas, paintings::wall(), {{x, 0}});
        for (const Sprite& sprite : sprites_) sprite.draw(canvas, world(), blend);
        if (shows_beams_) paint_beams(canvas, world().body(car_), blend);
    }

private:
    BodyId add(const Painting& painting, const Result<Blueprint>& shape, Vec2 position) {
        const BodyId body = world().add_body(shape, {.position = position, .friction = 1}).value();
        sprites_.emplace_back(world(), body, painting, 0.1f);
        return body;
    }

    void bolt_on(const Painting& painting, Vec2 size, Vec2 place, float mass, float strength) {
        const BodyId part = add(painting, crate({.size = size, .mass = mass}), start + place);
        world().add_joint(car_, part, WeldJoint{.point = start + place, .breaking_force = strength}).value();
    }

    float top_speed_;
    BodyId car_;
    std::vector<JointId> axles_;
    std::vector<Sprite> sprites_;
    bool shows_beams_ = true;
};

}  // namespace

DemoInfo crash_demo() {
    return {
        .name = "crash",
        .summary = "A car of nodes and beams on soft tires. It crumples for good against the wall, and sheds parts.",
        .create = create<CrashDemo>,
        .controls = {{"Left, Right", "Drive"}, {"Space", "Hide the beams"}},
        .pads = {{.left = steering(), .right = {{Key::space, "Beams"}}}}};
}

}  // namespace demos
