#include <array>
#include <cmath>
#include <numbers>

#include "scenes/catalog.hpp"

namespace demos {
namespace {

using namespace pliant;

constexpr float blob_radius = 0.8f;
constexpr float full_tilt = 0.45f;  // radians
constexpr float jump_speed = 6.5f;

/// The cave's wall, clockwise: over the dome, then back across the hills.
Path cave() {
    Path wall;
    for (int degrees = 180; degrees > -180; degrees -= 3) {
        const Vec2 way = rotated(Vec2{1, 0}, static_cast<float>(degrees) * std::numbers::pi_v<float> / 180);
        const float x = 5.8f * way.x;
        const float hills = way.y * way.y * (0.9f + 0.35f * std::cos(1.5f * x + 1.5f));
        wall.push_back({x, 4 * way.y + (way.y < 0 ? hills : 0)});
    }
    return wall;
}

class BlobDemo : public Demo {
public:
    explicit BlobDemo(Setup& setup) : Demo(Aabb{{-6.1f, -4.4f}, {6.1f, 4.4f}}) {
        world().add_collider(Chain{.points = cave(), .closed = true}, {.friction = 0.9f}).value();
        for (const Aabb& crate : {Aabb{{0.6f, -3.6f}, {1.7f, -2.6f}}, Aabb{{-6, -0.2f}, {-3.2f, 0.3f}}}) {
            world().add_collider(crate, {.friction = 0.9f}).value();
        }
        const Material jelly{.frequency = setup.slider("Wobble (Hz)", 2.2f, 1.5f, 10),
                             .damping_ratio = setup.slider("Damping", 0.08f, 0, 0.5f)};
        const BodyDef above_the_ledge{.position = {-3.4f, 2.1f}, .velocity = {0.8f, 0}, .friction = 0.9f};
        const BlobDef shape{.radius = blob_radius, .points = 24, .material = jelly, .smoothness = 0.5f};
        blob_ = world().add_body(blob(shape), above_the_ledge).value();
    }

    void update(const Input& input) override {
        const float wanted = (input.held.has(Key::right) ? full_tilt : 0) - (input.held.has(Key::left) ? full_tilt : 0);
        last_tilt_ = tilt_;
        tilt_ = std::lerp(tilt_, wanted, 0.1f);
        const Vec2 up = rotated(Vec2{0, 1}, tilt_);
        world().set_gravity(up * -9.81f).value();

        const BodyView body = world().body(blob_);
        // A wobbling blob leaves the ground for moments, so a jump is allowed a little after the last touch.
        const bool touching = body.is_asleep() || !world().contacts().empty();
        steps_in_air_ = touching ? 0 : steps_in_air_ + 1;
        if (input.pressed.has(Key::space) && steps_in_air_ < 10) {
            body.apply_impulse(up * (body.mass() * (jump_speed - dot(body.velocity(), up)))).value();
        }
    }

    [[nodiscard]] Input script(int step) const override {
        Input input;
        input.held.set(step / 300 % 2 == 0 ? Key::right : Key::left, step >= 60);
        input.pressed.set(Key::space, step % 240 >= 220);
        return input;
    }

    [[nodiscard]] float tilt(float blend) const override { return std::lerp(last_tilt_, tilt_, blend); }

    void draw(Canvas& canvas, float blend) const override {
        const ConstBodyView body = world().body(blob_);
        paint_body(canvas, body, palette::coral, blend);
        paint_eyes(canvas, body, blend);
        paint_colliders(canvas, world(), blend);
        const Path rock{{-12, -12}, {12, -12}, {12, 12}, {-12, 12}};
        canvas.fill(std::array{rock, cave()}, palette::ground, palette::ground);
        canvas.stroke(cave(), Ends::closed, canvas.pixels(2), palette::slate);
    }

private:
    /// The eyes ride on the outline, so they roll and squash with it. They look the way the blob goes.
    static void paint_eyes(Canvas& canvas, ConstBodyView body, float blend) {
        const auto outline = body.outline(blend);
        const Vec2 gaze = body.velocity() / (1 + length(body.velocity()));
        for (const std::size_t i : {4U, 8U}) {
            const Vec2 eye = lerp(outline[i], outline[i + outline.size() / 2], 0.24f);
            canvas.circle(eye, 0.21f * blob_radius, palette::cream);
            canvas.circle(eye + gaze * (0.1f * blob_radius), 0.12f * blob_radius, palette::night);
        }
    }

    BodyId blob_;
    float tilt_ = 0;
    float last_tilt_ = 0;
    int steps_in_air_ = 10;
};

}  // namespace

DemoInfo blob_demo() {
    return {.name = "blob",
            .summary = "A jelly blob keeps its area as it rolls and squashes over hills and boxes.",
            .create = create<BlobDemo>,
            .controls = {{"Left, Right", "Tilt the world"}, {"Space", "Jump"}},
            .pads = {{.left = steering(), .right = {{Key::space, "Jump"}}}}};
}

}  // namespace demos
