#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "scenes/catalog.hpp"
#include "scenes/demo/dice.hpp"
#include "scenes/draw/liquid.hpp"
#include "scenes/draw/solid.hpp"
#include "scenes/games/face.hpp"
#include "scenes/games/game.hpp"

namespace demos::dig {
namespace {

using namespace pliant;

constexpr Aabb soil{{-5.6f, 4.7f}, {5.6f, 9.3f}};
constexpr std::uint32_t soil_layer = 2;  // The spade cuts no other.
constexpr Capsule spring{{-4, 8.05f}, {-2.6f, 8.05f}, 0.85f};
constexpr std::array boulders{Circle{{-0.4f, 8}, 0.7f}, Circle{{-0.6f, 5.4f}, 0.55f}, Circle{{3.6f, 7.4f}, 0.8f}};
constexpr Aabb tub{{-1.7f, 0}, {1.9f, 1.3f}};
constexpr Aabb abyss{{-20, -20}, {20, -1.5f}};
constexpr Vec2 hub{0.2f, 2.3f};

constexpr float spade_radius = 0.36f;
constexpr float least_stroke = 0.2f;  // m. Shorter ones would only splinter the soil.
constexpr float gem_radius = 0.2f;
constexpr std::size_t drops_for_a_gem = 4;
constexpr int gem_points = 100;
constexpr float share_needed = 0.6f;  // Of the water.
constexpr float time_allowed = 40;    // s

class Dig : public Game {
public:
    explicit Dig(Setup& setup) : Game(Aabb{{-6.2f, -0.6f}, {6.2f, 10}}) {
        world().add_collider(soil, {.filter = {.layers = soil_layer}, .erasable = true}).value();
        dig(spring.a, spring.b, spring.radius);
        add_rocks();
        add_flap(setup.slider("Flap (MPa)", 0.4f, 0.3f, 3));  // A stiffer one costs the water more substeps.
        add_wheel();
        duck_ = world()
                    .add_body(blob({.radius = 0.36f, .mass = 120, .material = {.frequency = 10}}),
                              {.position = {1.3f, 0.4f}})
                    .value();
        water_ = world().add_liquid().value();
        const std::size_t drops =
            world().liquid(water_).fill(Capsule{spring.a, spring.b, spring.radius - 0.05f}).value();
        needed_ = static_cast<std::size_t>(share_needed * static_cast<float>(drops));
    }

    /// Digs from the chute up to the spring, by way of the gems.
    [[nodiscard]] Input script(int step) const override {
        constexpr std::array route{Vec2{3.4f, 4.6f}, Vec2{2.7f, 5.4f}, Vec2{0.6f, 6.2f}, Vec2{-1.9f, 6.7f},
                                   Vec2{-3.2f, 7.1f}};
        constexpr int steps_a_leg = 25;
        const auto leg = static_cast<std::size_t>(step / steps_a_leg);
        if (leg + 1 >= route.size()) return {};
        return {.pointer = lerp(route[leg], route[leg + 1], static_cast<float>(step % steps_a_leg + 1) / steps_a_leg)};
    }

private:
    [[nodiscard]] bool handles_dragging() const override { return true; }

    void add_rocks() {
        const auto add = [&](const auto& shape) { rocks_.push_back(world().add_collider(shape).value()); };
        for (const Circle& boulder : boulders) add(boulder);
        add(Aabb{{soil.lower.x - 0.4f, 3.6f}, {soil.lower.x, soil.upper.y}});
        add(Aabb{{-2.6f, 4.35f}, {2.3f, soil.lower.y}});  // The roof over the tub.
        add(Polygon{{{1.1f, 2.95f},
                     {soil.upper.x + 0.4f, 3.6f},
                     {soil.upper.x + 0.4f, soil.upper.y},
                     {soil.upper.x, soil.upper.y},
                     {soil.upper.x, 4.3f},
                     {1.1f, 3.2f}}});
        const Path enamel = tub_path();
        for (std::size_t i = 0; i + 1 < enamel.size(); ++i)
            world().add_collider(Capsule{enamel[i], enamel[i + 1], 0.1f}).value();
    }

    static Path tub_path() {
        return {{tub.lower.x - 0.3f, tub.upper.y},
                tub.lower + Vec2{0, -0.1f},
                {tub.upper.x, -0.1f},
                tub.upper + Vec2{0.3f, 0}};
    }

    /// It hangs from the roof, across the chute.
    void add_flap(float megapascals) {
        const Material rubber{.elasticity = Elasticity{.youngs_modulus = megapascals * 1e6f}};
        const BoxDef def{
            .size = {0.14f, 0.86f}, .columns = 2, .rows = 7, .mass = 100, .material = rubber, .pinned = {.top = true}};
        flap_ = world().add_body(box(def), {.position = {2, 3.89f}}).value();
    }

    void add_wheel() {
        constexpr int paddles = 6;
        constexpr float radius = 0.8f, root = 0.26f, half_thickness = 0.06f;
        std::vector<Vec2> outline;
        for (int i = 0; i < paddles; ++i) {
            for (const Vec2 corner : {Vec2{root, -half_thickness}, Vec2{radius, -half_thickness},
                                      Vec2{radius, half_thickness}, Vec2{root, half_thickness}})
                outline.push_back(rotated(corner, 2 * pi<float> * static_cast<float>(i) / paddles));
        }
        Blueprint shape = polygon(outline, {.cell_size = radius, .tolerance = 0.0f, .mass = 300}).value();
        shape.rigid = true;
        wheel_ = world().add_body(shape, {.position = hub}).value();
        // The motor is the axle's friction.
        world().add_joint({}, wheel_, PinJoint{.point = hub, .motor = {0, 40}}).value();
    }

    /// Erases a tunnel with round ends.
    void dig(Vec2 from, Vec2 to, float radius) {
        constexpr int sides = 6;  // Of each end.
        const Vec2 right = rotated(Vec2{0, -radius}, from == to ? 0 : angle_of(to - from));
        Polygon tunnel;
        for (int i = 0; i < 2 * sides; ++i) {
            const Vec2 outward = rotated(right, pi<float> * (static_cast<float>(i) + 0.5f) / sides);
            tunnel.points.push_back((i < sides ? to : from) + outward);
        }
        erase(world(), tunnel, {.mask = soil_layer}).value();
    }

    void play(const Input& input) override {
        if (input.click) dig(*input.click, spade_ = *input.click, spade_radius);
        if (const auto stroke = input.stroke ? input.stroke : input.swipe;
            stroke && length(stroke->b - spade_) > least_stroke) {
            dig(spade_, stroke->b, spade_radius);
            spade_ = stroke->b;
        }
        cursor_ = input.pointer ? input.pointer : input.cursor;

        const LiquidView water = world().liquid(water_);
        water.drain(abyss).value();
        if (outcome() != Outcome::playing) return;
        const auto is_wet = [&](Vec2 gem) { return water.count(Circle{gem, gem_radius}).value() >= drops_for_a_gem; };
        add_score(gem_points * static_cast<int>(std::erase_if(gems_, is_wet)));
        in_tub_ = water.count(tub).value();
        seconds_left_ = static_cast<int>(std::ceil(time_allowed - world().time()));
        if (in_tub_ >= needed_) {
            add_score(seconds_left_);
            end(Outcome::won, "Bath time!");
        }
        if (water.particle_count() < needed_) end(Outcome::lost, "Too much was spilled!");
        if (seconds_left_ <= 0) end(Outcome::lost, "Time is up!");
    }

    /// The soil is in convex pieces. All their rims go first, so that only those of the tunnels stay in sight.
    void paint_soil(Canvas& canvas) const {
        constexpr Color earth{158, 110, 78};
        std::vector<Path> pieces;
        for (const ColliderId id : world().colliders()) {
            if (world().collider(id).is_erasable()) pieces.push_back(to_path(world().collider(id).points()));
        }
        const auto paint_edges = [&](float width, Color color) {
            for (const Path& piece : pieces) {
                for (std::size_t i = 0; i < piece.size(); ++i)
                    canvas.line(piece[i], piece[(i + 1) % piece.size()], width, color);
            }
        };
        paint_edges(canvas.pixels(5), darker(earth, 0.4f));
        paint_edges(canvas.pixels(1.5f), earth);
        for (const Path& piece : pieces) canvas.fill(std::array{piece}, earth, earth);
        Dice dice;
        for (int i = 0; i < 150; ++i) {
            const Vec2 pebble{dice.between(soil.lower.x, soil.upper.x),
                              dice.between(soil.lower.y + 0.1f, soil.upper.y - 0.1f)};
            const float radius = dice.between(0.02f, 0.06f);
            if (find_nearest(world(), pebble, 0).value())
                canvas.circle(pebble, radius, i % 2 == 0 ? darker(earth, 0.2f) : lighter(earth, 0.2f));
        }
    }

    void paint(Canvas& canvas, float blend) const override {
        const Path cave{soil.lower, {soil.upper.x, soil.lower.y}, soil.upper, {soil.lower.x, soil.upper.y}};
        canvas.fill(std::array{cave}, {58, 42, 50}, {38, 34, 50});
        paint_body(canvas, world().body(flap_), palette::coral, blend);
        paint_body(canvas, world().body(wheel_), palette::mint, blend);
        canvas.circle(hub, 0.09f, palette::night);
        const ConstBodyView duck = world().body(duck_);
        const Mood mood = outcome() == Outcome::lost ? Mood::sad : in_tub_ > 0 ? Mood::excited : Mood::content;
        paint_body(canvas, duck, palette::amber, blend);
        paint_face(canvas, duck, {spade_ - duck.center(), mood, world().time()}, blend);
        paint_liquids(canvas, world(), surface_, blend);

        paint_soil(canvas);
        for (const ColliderId id : rocks_) paint_collider(canvas, world().collider(id), blend);
        canvas.cord(tub_path(), 0.2f, palette::cream);
        for (const Vec2 gem : gems_) paint_ball(canvas, gem, gem_radius, palette::lilac);
        if (cursor_) canvas.circle(*cursor_, spade_radius, faded(palette::cream, 0.25f));
    }

    [[nodiscard]] std::string status() const override {
        return "Tub " + std::to_string(std::min<std::size_t>(100 * in_tub_ / needed_, 100)) + "%    Score " +
               std::to_string(score()) + "    " + std::to_string(seconds_left_) + " s";
    }

    std::vector<ColliderId> rocks_;
    BodyId flap_, wheel_, duck_;
    LiquidId water_;
    mutable LiquidSurface surface_;
    std::vector<Vec2> gems_{{-1.9f, 6.5f}, {0.6f, 6}, {2.6f, 5.25f}};
    std::size_t needed_ = 0;  ///< Particles.
    std::size_t in_tub_ = 0;
    int seconds_left_ = static_cast<int>(time_allowed);
    Vec2 spade_ = spring.b;  ///< Where it last dug.
    std::optional<Vec2> cursor_;
};

}  // namespace
}  // namespace demos::dig

demos::DemoInfo demos::dig_demo() {
    return {.name = "dig",
            .summary = "Dig a way for the water, by the gems, down the chute on the right and into the tub.",
            .create = create<dig::Dig>,
            .controls = {{"Drag", "Dig"}}};
}
