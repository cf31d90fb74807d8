#include "scenes/reference/measure.hpp"

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <utility>

#include "scenes/ordering.hpp"

namespace reference {

using namespace pliant;

namespace {

Vec2 after(const Outline& outline, std::size_t i) {
    return outline[(i + 1) % outline.size()];
}

Vec2 mean(const Outline& points) {
    Vec2 sum;
    for (const Vec2 point : points) sum += point - points[0];
    return points[0] + sum / static_cast<float>(points.size());
}

Aabb bounds(const Outline& outline) {
    const Vec2 left = demos::least_by(outline, &Vec2::x), right = demos::greatest_by(outline, &Vec2::x);
    const Vec2 bottom = demos::least_by(outline, &Vec2::y), top = demos::greatest_by(outline, &Vec2::y);
    return {{left.x, bottom.y}, {right.x, top.y}};
}

float depth_of_one_in(const Outline& visitor, const Outline& host) {
    float deepest = 0;
    for (std::size_t i = 0; i < visitor.size(); ++i) {
        deepest = std::max({deepest, depth(visitor[i], host), depth((visitor[i] + after(visitor, i)) / 2, host)});
    }
    return deepest;
}

}  // namespace

Outline copy_of(const Points& points) {
    return {points.begin(), points.end()};
}

std::vector<Outline> outlines_of(const World& world) {
    std::vector<Outline> outlines;
    for (const BodyId id : world.bodies()) {
        if (!world.body(id).outline().empty()) outlines.push_back(copy_of(world.body(id).outline()));
    }
    return outlines;
}

float area(const Outline& outline) {
    float twice = 0;
    for (std::size_t i = 0; i < outline.size(); ++i)
        twice += cross(outline[i] - outline[0], after(outline, i) - outline[0]);
    return twice / 2;
}

bool is_self_crossed(const Outline& outline) {
    // The tolerance keeps rounding from crossing two edges that lie along one line.
    const auto straddles = [](Vec2 a, Vec2 b, Vec2 c, Vec2 d) {
        const float first = cross(normalized(b - a), c - a);
        const float second = cross(normalized(b - a), d - a);
        return std::min(first, second) < -1e-5f && std::max(first, second) > 1e-5f;
    };
    for (std::size_t i = 0; i < outline.size(); ++i) {
        for (std::size_t j = i + 2; j < outline.size(); ++j) {
            const Vec2 a = outline[i], b = after(outline, i), c = outline[j], d = after(outline, j);
            if (straddles(a, b, c, d) && straddles(c, d, a, b)) return true;
        }
    }
    return false;
}

float depth(Vec2 point, const Outline& outline) {
    bool inside = false;
    float nearest = INFINITY;
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const Vec2 a = outline[i] - point;
        const Vec2 b = after(outline, i) - point;
        if ((a.y > 0) != (b.y > 0) && a.x + (b.x - a.x) * a.y / (a.y - b.y) > 0) inside = !inside;
        const float share = a == b ? 0 : std::clamp(dot(a, a - b) / length_squared(b - a), 0.0f, 1.0f);
        nearest = std::min(nearest, length(lerp(a, b, share)));
    }
    return inside ? nearest : 0;
}

float depth(const std::vector<Outline>& outlines) {
    std::vector<std::pair<Aabb, const Outline*>> sorted;
    sorted.reserve(outlines.size());
    for (const Outline& outline : outlines) sorted.emplace_back(bounds(outline), &outline);
    demos::sort_by(sorted, [](const auto& entry) { return entry.first.lower.x; });

    float deepest = 0;
    for (auto a = sorted.begin(); a != sorted.end(); ++a) {
        for (auto b = a + 1; b != sorted.end() && b->first.lower.x <= a->first.upper.x; ++b) {
            if (b->first.lower.y > a->first.upper.y || a->first.lower.y > b->first.upper.y) continue;
            deepest =
                std::max({deepest, depth_of_one_in(*a->second, *b->second), depth_of_one_in(*b->second, *a->second)});
        }
    }
    return deepest;
}

float shape_error(const Outline& points, const Outline& rest) {
    const Vec2 center = mean(points);
    const Vec2 rest_center = mean(rest);
    Vec2 turn;
    for (std::size_t i = 0; i < points.size(); ++i) {
        turn += {dot(rest[i] - rest_center, points[i] - center), cross(rest[i] - rest_center, points[i] - center)};
    }
    const float angle = std::atan2(turn.y, turn.x);
    float sum = 0;
    for (std::size_t i = 0; i < points.size(); ++i) {
        sum += length_squared(points[i] - center - rotated(rest[i] - rest_center, angle));
    }
    return std::sqrt(sum / static_cast<float>(points.size()));
}

bool is_intact(ConstBodyView body, const Blueprint& blueprint) {
    Outline rest;
    for (const MassDef& mass : blueprint.masses) rest.push_back(mass.position);
    const Outline outline = copy_of(body.outline());
    return std::abs(area(outline) / body.rest_area() - 1) <= 0.1f && !is_self_crossed(outline) &&
           shape_error(copy_of(body.positions()), rest) <= 0.05f;
}

float speed_over_next_second(World& world) {
    const auto snapshot = [&] {
        Outline all;
        for (const BodyId id : world.bodies()) {
            const auto positions = world.body(id).positions();
            all.insert(all.end(), positions.begin(), positions.end());
        }
        return all;
    };
    const float time_step = world.settings().time_step;
    const long steps = std::lround(1 / time_step);
    double sum = 0;
    Outline before = snapshot();
    for (long step = 0; step < steps; ++step) {
        world.step();
        const Outline now = snapshot();
        for (std::size_t i = 0; i < now.size(); ++i) sum += static_cast<double>(length_squared(now[i] - before[i]));
        before = now;
    }
    return static_cast<float>(std::sqrt(sum / static_cast<double>(steps) / static_cast<double>(before.size()))) /
           time_step;
}

}  // namespace reference
