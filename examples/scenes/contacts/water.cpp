#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/demo/props.hpp"
#include "scenes/draw/liquid.hpp"
#include "scenes/draw/solid.hpp"

namespace demos::water {
namespace {

using namespace pliant;

constexpr float half_width = 5.5f;
constexpr float wall_height = 7;
constexpr Aabb dam{{-2.4f, 0}, {-2.1f, 4.6f}};
constexpr Aabb lake{{-half_width, 0}, {dam.lower.x, 4.2f}};
constexpr Aabb pond{{dam.upper.x, 0}, {half_width, 0.8f}};
constexpr Aabb plughole{{-0.2f, 0}, {0.2f, 0.1f}};
constexpr float breaking_time = 0.75f;  // s
constexpr float dam_speed = 7;          // m/s
constexpr std::size_t most_particles = 2800;

constexpr std::array dyes{palette::coral, palette::amber, palette::mint, palette::lilac};
constexpr Vec2 half_spout{0.2f, 0};
constexpr Vec2 pouring_velocity{0, -4};
constexpr float spoon_radius = 0.5f;
constexpr float spoon_grip = 0.3f;  // The share of its velocity that it passes on in a step.
constexpr float fastest_stir = 8;   // m/s

class WaterDemo : public Demo {
public:
    explicit WaterDemo(Setup& setup) : Demo(Aabb{{-6, -0.6f}, {6, 7.6f}}) {
        tank_ = world()
                    .add_collider(Chain{{{-half_width, 30}, {-half_width, 0}, {half_width, 0}, {half_width, 30}}})
                    .value();
        add_bin(world(), half_width, wall_height);
        dam_ = world().add_collider(dam).value();

        // Water has 1000 kg/m^2. The boat has about 400 and the crate 500.
        const std::vector<Vec2> hull{{-0.8f, 0},    {0.8f, 0},      {1.3f, 0.7f},   {1.02f, 0.7f},
                                     {0.75f, 0.4f}, {-0.75f, 0.4f}, {-1.02f, 0.7f}, {-1.3f, 0.7f}};
        const PolygonDef timber{.cell_size = 0.3f, .mass = 360, .material = {.frequency = 16}};
        boat_ = world().add_body(polygon(hull, timber), {.position = {2.8f, 0.6f}}).value();
        mast_ = Rider::create(world(), boat_, {0, 0.4f}).value();
        crate_ = world().add_body(crate({.size = {0.8f, 0.8f}, .mass = 320}), {.position = {0.6f, 0.8f}}).value();
        add_balloon(Circle{{-0.9f, 1.3f}, 0.6f});

        const LiquidDef def{.viscosity = setup.slider("Viscosity", 0, 0, 3),
                            .mixing = setup.slider("Mixing (1/s)", 1, 0, 10)};
        water_ = world().add_liquid(def).value();
        for (const Aabb& part : {lake, pond}) world().liquid(water_).fill(part).value();
    }

    void update(const Input& input) override {
        const ColliderView gate = world().collider(dam_);
        const bool is_rising = world().time() > breaking_time && gate.position().y < wall_height;
        gate.set_velocity({0, is_rising ? dam_speed : 0}).value();
        if (gate.position().y >= wall_height) gate.set_enabled(false).value();

        const LiquidView water = world().liquid(water_);
        const std::optional<Vec2> before = std::exchange(hand_, {});
        if (input.stroke) hand_ = within_tank(input.stroke->b);
        if (input.click) {
            is_stirring_ = water.count(Circle{within_tank(*input.click), spoon_radius / 2}).value() > 0;
            if (!is_stirring_) ++pours_;
        }
        if (hand_ && before && is_stirring_) stir(*hand_, (*hand_ - *before) / world().settings().time_step);
        if (hand_ && !is_stirring_)
            water.pour({*hand_ - half_spout, *hand_ + half_spout}, {pouring_velocity, to_rgba(dye())}).value();
        if (water.particle_count() > most_particles) water.drain(plughole).value();
    }

    /// Pours two colors, and stirs them.
    [[nodiscard]] Input script(int step) const override {
        const float time = static_cast<float>(step) * world().settings().time_step;
        if (time > 4 && time < 5.5f) return {.pointer = Vec2{-4.6f, 5}};
        if (time > 6 && time < 7.5f) return {.pointer = Vec2{-3, 5}};
        if (time > 9 && time < 13) return {.pointer = Vec2{-3.8f, 1} + direction(4 * time) * 0.5f};
        return {};
    }

    void draw(Canvas& canvas, float blend) const override {
        paint_sail(canvas, blend);
        paint_body(canvas, world().body(boat_), palette::coral, blend);
        paint_body(canvas, world().body(crate_), palette::amber, blend);
        paint_liquids(canvas, world(), surface_, blend);
        const Path skin = smoothed(to_path(world().body(balloon_).ring(0, blend)), Ends::closed, canvas.pixels(4));
        canvas.fill(std::array{skin}, faded(palette::rose, 0.35f), faded(palette::rose, 0.35f));
        canvas.stroke(skin, Ends::closed, canvas.pixels(4), palette::rose);
        for (const ColliderId id : world().colliders()) {
            if (id != tank_) paint_collider(canvas, world().collider(id), blend);
        }
        if (hand_ && is_stirring_) canvas.circle(*hand_, spoon_radius, faded(palette::cream, 0.2f));
        if (hand_ && !is_stirring_) canvas.cord(std::array{*hand_ - half_spout, *hand_ + half_spout}, 0.2f, dye());
    }

private:
    static Vec2 within_tank(Vec2 point) {
        constexpr float room = half_width - 2 * half_spout.x;
        return {std::clamp(point.x, -room, room), std::clamp(point.y, 0.0f, wall_height)};
    }

    [[nodiscard]] Color dye() const { return dyes[(pours_ - 1) % dyes.size()]; }

    /// A limp skin around a liquid of its own, so that no dye seeps in.
    void add_balloon(const Circle& shape) {
        balloon_ = world().add_body(balloon({.radius = shape.radius, .mass = 20}), {.position = shape.center}).value();
        world().body(balloon_).set_pressure(0).value();
        const LiquidId filling = world().add_liquid({.color = to_rgba(palette::rose)}).value();
        world().liquid(filling).fill(Circle{shape.center, 0.93f * shape.radius}).value();
    }

    void stir(Vec2 center, Vec2 velocity) {
        const LiquidView water = world().liquid(water_);
        const Vec2 goal = normalized(velocity) * std::min(length(velocity), fastest_stir);
        std::array<ParticleIndex, 128> room{};
        const std::span<ParticleIndex> found = water.find(Circle{center, spoon_radius}, room).value();
        for (const ParticleIndex i : found)
            water.set_velocity(i, lerp(water.velocities()[i], goal, spoon_grip)).value();
    }

    void paint_sail(Canvas& canvas, float blend) const {
        const Placement foot = mast_.placement(world(), blend).value();
        const auto at = [&](float x, float y) { return foot.position + rotated(Vec2{x, y}, foot.angle); };
        for (const Path& sail : {Path{at(0.08f, 0.4f), at(0.9f, 0.4f), at(0.08f, 1.6f)},
                                 Path{at(-0.7f, 0.4f), at(-0.08f, 0.4f), at(-0.08f, 1.3f)}}) {
            canvas.fill(std::array{sail}, palette::cream, palette::cream);
            canvas.stroke(sail, Ends::closed, canvas.pixels(1), palette::cream);
        }
        canvas.cord(std::array{at(0, 0), at(0, 1.65f)}, 0.07f, palette::slate);
    }

    ColliderId tank_;  ///< Unseen walls, which reach above any splash.
    ColliderId dam_;
    BodyId boat_, crate_, balloon_;
    Rider mast_;
    LiquidId water_;
    mutable LiquidSurface surface_;
    std::optional<Vec2> hand_;  ///< While the button is down.
    bool is_stirring_ = false;
    std::size_t pours_ = 0;
};

}  // namespace
}  // namespace demos::water

demos::DemoInfo demos::water_demo() {
    return {.name = "water",
            .summary = "A dam breaks over a water balloon, a crate and a soft boat. Pour colors, and stir them.",
            .create = create<water::WaterDemo>,
            .controls = {{"Hold in the air", "Pour the next color"}, {"Drag in water", "Stir"}}};
}
