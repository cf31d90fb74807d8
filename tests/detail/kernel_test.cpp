#include "support/stage.hpp"

#include <pliant/detail/elements/elements.hpp>
#include <pliant/detail/state/access.hpp>

using namespace pliant;
using namespace pliant::detail;
using reference::Random;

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

// A loaded body may have weights and no positions.
TEST_CASE("a matrix that has no pose must be factored, although its weights are right") {
    World world;
    const Material steel{.elasticity = Elasticity{.youngs_modulus = 2e11f}};
    const BodyId id = support::add(world, box({.material = steel, .pinned = {.left = true}})).id();
    world.step();
    Prepared<float>& parts = state_of(world).bodies[id].prepared;
    const MatrixPose<float> pose = parts.effective_mass.pose;
    REQUIRE(pose.positions.size() == world.body(id).mass_count());
    CHECK(parts.effective_mass.follow(parts.shape, pose.positions.data(), pose.weights));
    parts.effective_mass.pose.positions.clear();
    CHECK_FALSE(parts.effective_mass.follow(parts.shape, pose.positions.data(), pose.weights));
}
