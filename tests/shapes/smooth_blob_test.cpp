#include "support/oscillation.hpp"

using namespace pliant;
using namespace support;

namespace {

/// A blob of 3 Hz whose rim is set swinging in `lobes` waves, without stretching.
struct Rippling {
    Rippling(BasicBlobDef<double> def, int lobes, double damping_ratio = 0) {
        def.material = {.frequency = 3, .damping_ratio = damping_ratio};
        shape = blob(def).value();
        for (auto& mass : shape.masses) {
            const double phase = lobes * angle_of(mass.position);
            mass.velocity = (mass.position * std::cos(phase) - perp(mass.position) * (std::sin(phase) / lobes)) * 0.05;
        }
        id = world.add_body(shape).value();
    }

    [[nodiscard]] double deflection() const {
        double sum = 0;
        for (std::size_t i = 0; i < shape.masses.size(); ++i)
            sum += dot(world.body(id).positions()[i] - shape.masses[i].position, shape.masses[i].velocity);
        return sum;
    }

    double frequency() {
        return frequency_of(world, 3, [&] { return deflection(); });
    }

    PreciseWorld world = weightless<Verlet, double>();
    PreciseBlueprint shape;
    BodyId id;
};

}  // namespace

TEST_CASE("smoothness stiffens a blob's ripples, and leaves the frequency and damping of its wobble") {
    for (const BasicBlobDef<double>& def :
         {BasicBlobDef<double>{.smoothness = 0.3}, {.radius = 3, .points = 32, .mass = 50, .smoothness = 0.9}}) {
        CAPTURE(def.points);
        CHECK(Rippling(def, 2).frequency() == within(0.05, 3));

        Rippling damped(def, 2, 0.05);
        const auto peak = [&] { return greatest_over(damped.world, 1, [&] { return damped.deflection(); }); };
        const double first = peak();
        CHECK(std::log(first / peak()) / (2 * pi<double> * 3) == within(0.25, 0.05));
    }
    // A thin ring's fourth mode has 29.4 times the stiffness of its second.
    CHECK(Rippling({.points = 32, .smoothness = 0.3}, 4).frequency() == within(0.1, 3 * std::sqrt(0.7 + 0.3 * 29.4)));
    CHECK(Rippling({.points = 32}, 4).frequency() == within(0.1, 3));
}

TEST_CASE("a blob's smoothness must be 0 to 0.9") {
    for (const float bad : {-0.1f, 1.0f, std::nanf("")}) {
        CHECK(std::string(blob({.smoothness = bad}).error().message()).find("smoothness") != std::string::npos);
    }
}
