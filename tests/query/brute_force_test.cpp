#include <algorithm>
#include <array>
#include <random>

#include "query/common.hpp"

// The queries against a slow model of the world, which knows only the public views and how far a point is from a line.

using namespace pliant;
using namespace support;

namespace {

using Point = BasicVec2<double>;

constexpr double tolerance = 1e-4;

Point precise(Vec2 v) {
    return {static_cast<double>(v.x), static_cast<double>(v.y)};
}

struct Model {
    struct Line {
        Point a, b;
        double radius;
        bool encloses;
    };

    Occupant name;
    std::vector<Line> lines{};

    void add(Vec2 a, Vec2 b, float radius, bool encloses) {
        lines.push_back({precise(a), precise(b), static_cast<double>(radius), encloses});
    }

    template <class Points>
    void add_path(const Points& points, float radius, bool closed, bool encloses) {
        for (std::size_t i = 1; i < points.size(); ++i) add(points[i - 1], points[i], radius, encloses);
        if (closed || points.size() == 1) add(points.back(), points.front(), radius, encloses);
    }

    /// The x of each place where a ring crosses the height `y`, in order.
    [[nodiscard]] std::vector<double> crossings(double y) const {
        std::vector<double> xs;
        for (const auto& [a, b, radius, encloses] : lines) {
            if (encloses && (a.y < y) != (b.y < y)) xs.push_back(a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y));
        }
        std::ranges::sort(xs);
        return xs;
    }

    [[nodiscard]] double distance(Point p) const {
        if (std::ranges::count_if(crossings(p.y), [&](double x) { return x < p.x; }) % 2 == 1) return 0;
        double least = 1e9;
        for (const auto& [a, b, radius, encloses] : lines) {
            const double share = a == b ? 0 : std::clamp(dot(p - a, b - a) / length_squared(b - a), 0.0, 1.0);
            least = std::min(least, length(p - lerp(a, b, share)) - radius);
        }
        return std::max(least, 0.0);
    }

    /// How far one gets from `a` toward `b` before coming within `radius`, by steps that can't overshoot.
    [[nodiscard]] std::optional<double> march(Point a, Point b, double radius = 0) const {
        for (double gone = 0; gone <= length(b - a);) {
            const double clear = distance(a + normalized(b - a) * gone) - radius;
            if (clear < 1e-7) return gone;
            gone += clear;
        }
        return {};
    }
};

struct Jumble {
    std::mt19937 random{2024};
    World world = weightless();
    std::vector<Model> models;

    float between(float low, float high) { return low + (high - low) * static_cast<float>(random() % 65536) / 65536; }
    Vec2 somewhere(float range = 7) { return {between(-range, range), between(-range, range)}; }

    Jumble() {
        const auto placed = [&] { return ColliderDef{.position = somewhere(), .angle = between(0, 7), .spin = 1}; };
        for (int round = 0; round < 3; ++round) {
            for (const auto& shape : {blob(), ring(), crate(), ball(), rope({.links = 4, .radius = 0.1f})}) {
                add(world, shape, {.position = somewhere(), .angle = between(0, 7), .velocity = somewhere(3)});
            }
            world.add_collider(Circle{}, placed());
            world.add_collider(Capsule{{-1, 0}, {1, 0}, 0.2f}, placed());
            world.add_collider(Chain{{{0, 0}, {1, 1}, {2, 0}}}, placed());
            world.add_collider(Polygon{{{0, 2}, {0, 0}, {2, 0}, {2, 2}, {1, 0.7f}}}, placed());
        }
        for (int step = 0; step < 10; ++step) world.step();
        for (const BodyId id : world.bodies()) model_body(world.body(id));
        for (const ColliderId id : world.colliders()) {
            const auto shape = world.collider(id);
            models.push_back({{.collider = id}});
            models.back().add_path(shape.points(), shape.radius(), shape.is_closed(), shape.is_filled());
        }
    }

    void model_body(ConstBodyView body) {
        Model model{{.body = body.id()}};
        for (std::size_t i = 0; i < body.ring_count(); ++i) model.add_path(body.ring(i), 0, true, true);
        if (body.ring_count() == 0) model.add_path(body.positions(), body.mass_at(0).radius(), false, false);
        models.push_back(model);
    }

    template <class Test>
    [[nodiscard]] std::vector<Occupant> those_that(Test test) const {
        std::vector<Occupant> names;
        for (const Model& model : models) {
            if (test(model)) names.push_back(model.name);
        }
        return names;
    }
};

}  // namespace

TEST_SUITE_BEGIN("queries");

TEST_CASE_FIXTURE(Jumble, "the nearest thing and the nearest masses agree with brute force") {
    for (int trial = 0; trial < 300; ++trial) {
        const Vec2 point = somewhere();
        double least = 1e9;
        for (const Model& model : models) least = std::min(least, model.distance(precise(point)));
        CHECK(find_nearest(world, point).value().value().distance == around(least, tolerance));

        std::vector<float> distances;
        for (const BodyId id : world.bodies()) {
            for (const Vec2 position : world.body(id).positions()) distances.push_back(length(position - point));
        }
        std::ranges::sort(distances);
        std::array<NearMass, 30> room;
        REQUIRE(find_nearest_masses(world, point, room).value().size() == room.size());
        for (std::size_t i = 0; i < room.size(); ++i) REQUIRE(room[i].distance == around(distances[i], tolerance));
    }
}

TEST_CASE_FIXTURE(Jumble, "overlaps agree with brute force") {
    std::size_t found = 0;
    for (int trial = 0; trial < 200; ++trial) {
        const Vec2 a = somewhere();
        const Vec2 b = a + somewhere(2);
        const float radius = trial % 2 == 0 ? 0 : between(0, 1);
        const auto expected = those_that([&](const Model& model) {
            return model.march(precise(a), precise(b), static_cast<double>(radius)).has_value();
        });
        CHECK(occupants(world, Capsule{a, b, radius}) == expected);

        const Polygon triangle{{a, b, a + somewhere(4)}};
        Model solid{};
        solid.add_path(triangle.points, 0, true, true);
        const auto meets_triangle = [&](const Model& model) {
            return solid.distance(model.lines[0].a) == 0 ||
                   std::ranges::any_of(solid.lines, [&](const auto& side) { return !!model.march(side.a, side.b); });
        };
        CHECK(occupants(world, triangle) == those_that(meets_triangle));
        found += expected.size();
    }
    CHECK(found > 50);
}

TEST_CASE_FIXTURE(Jumble, "rays agree with brute force") {
    int hits = 0;
    for (int trial = 0; trial < 300; ++trial) {
        const Vec2 from = somewhere();
        const Vec2 to = somewhere();
        std::optional<double> first;
        Occupant struck;
        for (const Model& model : models) {
            const std::optional<double> gone = model.march(precise(from), precise(to));
            if (!gone || *gone == 0 || (first && *first < *gone)) continue;
            first = gone;
            struck = model.name;
        }
        const auto hit = cast_ray(world, from, to).value();
        REQUIRE(hit.has_value() == first.has_value());
        if (!hit) continue;
        ++hits;
        CHECK(Occupant{hit->body, hit->collider} == struck);
        CHECK(length(hit->point - from) == around(*first, tolerance));
        CHECK(dot(hit->normal, to - from) < 0);
    }
    CHECK(hits > 100);
}

TEST_CASE_FIXTURE(Jumble, "the covered area agrees with a sum of thin strips") {
    constexpr int strips = 2000;
    for (const Model& model : models) {
        if (!model.name.body || !model.lines[0].encloses) continue;
        World alone = world;
        for (const BodyId id : alone.bodies()) {
            if (id != model.name.body) alone.remove_body(id);
        }
        const Vec2 center = world.body(model.name.body).center();
        const Aabb box{center - Vec2{between(0, 0.7f), between(0, 0.7f)}, center + Vec2{0.45f, between(0, 0.7f)}};
        const Point lower = precise(box.lower);
        const Point upper = precise(box.upper);
        const double height = (upper.y - lower.y) / strips;
        double area = 0;
        for (int strip = 0; strip < strips; ++strip) {
            double sign = 1;
            for (const double x : model.crossings(lower.y + (strip + 0.5) * height)) {
                area += (sign = -sign) * std::clamp(x, lower.x, upper.x) * height;
            }
        }
        CHECK(covered_area(alone, box).value() == around(area, tolerance));
    }
}

TEST_SUITE_END();
