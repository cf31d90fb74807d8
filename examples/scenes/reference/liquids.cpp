#include "scenes/reference/liquids.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include "scenes/reference/measure.hpp"

namespace reference {

using namespace pliant;

ColliderId add_tank(World& world, float width) {
    return world.add_collider(Chain{{{0, 200}, {0, 0}, {width, 0}, {width, 200}}}).value();
}

LiquidView add_water(World& world, ShapeRef shape, const LiquidDef& def) {
    const LiquidView liquid = world.liquid(world.add_liquid(def).value());
    liquid.fill(shape).value();
    return liquid;
}

Vec2 center_of(ConstLiquidView liquid) {
    const Vec2 first = liquid.positions().front();
    BasicVec2<double> sum;
    for (const Vec2 place : liquid.positions())
        sum += {static_cast<double>(place.x - first.x), static_cast<double>(place.y - first.y)};
    sum /= static_cast<double>(liquid.particle_count());
    return first + Vec2{static_cast<float>(sum.x), static_cast<float>(sum.y)};
}

float top_speed(ConstLiquidView liquid) {
    float fastest = 0;
    for (const Vec2 velocity : liquid.velocities()) fastest = std::max(fastest, length_squared(velocity));
    return std::sqrt(fastest);
}

float speed_over_next_second(World& world, ConstLiquidView liquid) {
    const float dt = world.settings().time_step;
    const long steps = std::lround(1 / dt);
    double sum = 0;
    for (long step = 0; step < steps; ++step) {
        const std::vector<Vec2> before(liquid.positions().begin(), liquid.positions().end());
        world.step();
        for (std::size_t i = 0; i < before.size(); ++i)
            sum += static_cast<double>(length_squared(liquid.positions()[i] - before[i]));
    }
    return static_cast<float>(
               std::sqrt(sum / static_cast<double>(steps) / static_cast<double>(liquid.particle_count()))) /
           dt;
}

std::size_t count_inside(ConstLiquidView liquid, ConstBodyView body) {
    const auto count_in = [&](std::size_t ring) {
        const Outline outline = copy_of(body.ring(ring));
        const auto [lower, upper] = body.bounds();
        std::size_t count = 0;
        for (const Vec2 p : liquid.positions())
            count +=
                p.x > lower.x && p.x < upper.x && p.y > lower.y && p.y < upper.y && depth(p, outline) > 0 ? 1U : 0U;
        return count;
    };
    std::size_t count = body.ring_count() > 0 ? count_in(0) : 0;
    for (std::size_t hole = 1; hole < body.ring_count(); ++hole) count -= std::min(count, count_in(hole));
    return count;
}

float submerged_area(ConstLiquidView liquid, ConstBodyView body, float width) {
    constexpr int refinements = 20;
    const Outline outline = copy_of(body.outline());
    float under = 0;
    for (int i = 0; i < refinements; ++i) {
        const float level = (liquid.area() + under) / width;
        Outline part;
        for (std::size_t k = 0; k < outline.size(); ++k) {
            const Vec2 a = outline[k], b = outline[(k + 1) % outline.size()];
            if (a.y < level) part.push_back(a);
            if ((a.y < level) != (b.y < level)) part.push_back(lerp(a, b, (level - a.y) / (b.y - a.y)));
        }
        under = part.empty() ? 0 : area(part);
    }
    return under;
}

}  // namespace reference
