#include "support/stage.hpp"

using namespace pliant;
using namespace pliant::detail;
using reference::Random;

TEST_SUITE_BEGIN("wide");

TEST_CASE_TEMPLATE("each lane of a Wide computes exactly what a scalar does", T, float, double) {
    Random random(3);
    for (int round = 0; round < 50; ++round) {
        PerLane<T> a{}, b{};
        for (T& value : a) value = static_cast<T>(random.between(-9, 9)) / 7;
        for (T& value : b) value = static_cast<T>(random.spread(1e-3f, 1e3f)) / 7;
        a[static_cast<std::size_t>(round) % width] = b[static_cast<std::size_t>(round) % width];
        const auto agrees = [&](auto formula) {
            PerLane<T> expected{};
            std::ranges::transform(a, b, expected.begin(), formula);
            return formula(Wide<T>::load(a.data()), Wide<T>::load(b.data())).lanes() == expected;
        };
        CHECK(agrees([](auto x, auto y) { return (x + y) * (x - y) / -y; }));
        CHECK(agrees([](auto x, auto y) { return square_root(y) + absolute(x); }));
        CHECK(agrees([](auto x, auto y) { return lesser(x, y) - greater(x, -y); }));
        CHECK(agrees([](auto x, auto y) { return if_less(x, y, x, -y); }));
    }
}

TEST_CASE_TEMPLATE("a Wide loads, gathers and scatters points in lane order, even to one place twice", T, float,
                   double) {
    PerLane<V2<T>> points{};
    for (std::size_t i = 0; i < width; ++i) points[i] = {T(i), T(10 * i)};
    const PerLane<std::uint32_t> at{7, 2, 2, 0, 5, 2, 1, 7};
    const V2<Wide<T>> gathered = Wide<T>::gather(points.data(), at);
    CHECK(gathered.x.lanes() == PerLane<T>{7, 2, 2, 0, 5, 2, 1, 7});
    CHECK(gathered.y.fold(std::plus{}) == 260);

    PerLane<V2<T>> sums{}, expected = points;
    Wide<T>::store(sums.data(), Wide<T>::load(points.data()));
    Wide<T>::add_points(sums.data(), gathered);
    Wide<T>::scatter_add(sums.data(), at, Wide<T>::load(points.data()));
    for (std::size_t i = 0; i < width; ++i) {
        expected[i] += points[at[i]];
        expected[at[i]] += points[i];
    }
    CHECK(sums == expected);
}

TEST_CASE("the spring kernels agree with Hooke's law, at every count of masses around the lane width") {
    for (MassIndex count = 2; count <= 35; ++count) {
        INFO(count, " masses");
        Random random(count);
        const auto any = [&](float least, float most) { return static_cast<double>(random.between(least, most)); };
        BasicBlueprint<double> shape;
        for (MassIndex i = 0; i < count; ++i) {
            shape.add_mass(
                {.position = {any(-5, 5), any(-5, 5)}, .mass = any(1, 3), .velocity = {any(-1, 1), any(-1, 1)}});
            for (MassIndex j = 0; j < i; ++j) {
                if (j + 1 == i || random.below(4) == 0) shape.add_spring(j, i, {any(0, 50), any(0, 1), any(1, 5)});
            }
        }
        std::vector<V2<double>> expected;
        expected.reserve(count);
        for (const auto& mass : shape.masses) expected.push_back(mass.velocity);
        for (const auto& [ends, spring] : shape.springs) {
            const auto &a = shape.masses[ends[0]], &b = shape.masses[ends[1]];
            const V2<double> way = normalized(b.position - a.position);
            const double pull = spring.stiffness * (length(b.position - a.position) - *spring.rest_length) +
                                spring.damping * dot(b.velocity - a.velocity, way);
            expected[ends[0]] += way * (pull / a.mass * 1e-3);
            expected[ends[1]] -= way * (pull / b.mass * 1e-3);
        }
        auto world = *BasicWorld<double>::create({.gravity = {}, .time_step = 1e-3, .min_substeps = 1});
        const auto body = support::add(world, shape);
        REQUIRE(world.step().substeps == 1);
        for (MassIndex i = 0; i < count; ++i) CHECK(length(body.velocities()[i] - expected[i]) <= 1e-12);
    }
}

TEST_SUITE_END();
