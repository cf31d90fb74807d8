#include "support/oscillation.hpp"

using namespace pliant;
using namespace reference;
using namespace support;

namespace {

constexpr BasicMaterial<double> ringing{.frequency = 3, .damping_ratio = 0};

/// The flow that makes a body wider and lower.
PreciseVec squash(PreciseVec p) {
    return {p.x, -p.y};
}

/// A free body that starts to wobble, and how fast it is moving in that way.
struct Ringing {
    PreciseBlueprint shape;
    PreciseWorld world = world_with<Verlet, double>({.gravity = {}, .time_step = 0.005, .sleeping = false});
    BodyId id{};

    explicit Ringing(const Result<PreciseBlueprint>& built) : shape(*built) {
        for (auto& mass : shape.masses) mass.velocity = squash(mass.position) * 0.01;
        id = *world.add_body(shape);
    }

    [[nodiscard]] double deflection() const {
        double sum = 0;
        for (std::size_t i = 0; i < shape.masses.size(); ++i) {
            const auto& mass = shape.masses[i];
            sum += mass.mass * dot(world.body(id).positions()[i] - mass.position, squash(mass.position));
        }
        return sum;
    }

    double frequency() {
        return frequency_of(world, 2, [&] { return deflection(); });
    }
};

void check_frequencies(const std::vector<Result<PreciseBlueprint>>& shapes) {
    for (const auto& shape : shapes) {
        INFO(shape->masses.size(), " masses");
        CHECK(Ringing(shape).frequency() == around(*ringing.frequency, 0.15 * *ringing.frequency));
    }
}

}  // namespace

TEST_SUITE_BEGIN("builders");

TEST_CASE("each builder gives the mass, size and area asked for, centered and at rest") {
    struct Case {
        Result<Blueprint> shape;
        std::size_t masses;
        Vec2 size;
        double area;
    };
    const auto polygon_area = [](double sides, double radius) {
        return sides / 2 * radius * radius * std::sin(2 * pi<double> / sides);
    };
    const std::vector<Case> cases{
        {blob({.radius = 2, .points = 12, .mass = 3}), 12, {4, 4}, polygon_area(12, 2)},
        {box({.size = {3, 2}, .columns = 5, .rows = 3, .mass = 3}), 15, {3, 2}, 6},
        {box({.size = {3, 2}, .mass = 3, .stiffness = 100}), 16, {3, 2}, 6},
        {sheet({.size = {3, 2}, .columns = 2, .rows = 7, .mass = 3}), 14, {3, 2}, 0},
        {disc({.radius = 2, .circles = 4, .mass = 3}), 61, {4, 4}, polygon_area(24, 2)},
        {ring({.radius = 2, .inner_radius = 1, .circles = 3, .mass = 3}), 60, {4, 4}, polygon_area(20, 2) * 0.75},
        {rope({.length = 4, .links = 9, .mass = 3, .radius = 0.1f}), 10, {4.2f, 0.2f}, 0},
        {crate({.size = {3, 2}, .mass = 3}), 4, {3, 2}, 6},
        {ball({.radius = 2, .mass = 3}), 1, {4, 4}, 4 * pi<double>}};
    for (const Case& each : cases) {
        INFO(each.masses, " masses");
        World world = weightless();
        const auto body = add(world, each.shape);
        run_for(world, 0.5f);
        CHECK(body.mass_count() == each.masses);
        CHECK(body.mass() == within(1e-5, 3));
        CHECK(length(body.center()) <= 1e-4f);
        CHECK(length(body.bounds().upper - each.size / 2) <= 1e-4f);
        CHECK(body.area() == around(each.area, 1e-3));
        CHECK(body.energy().total() <= 1e-5f);
        if (body.ring_count() > 0) CHECK(area(copy_of(body.outline())) > 0);
    }
}

TEST_CASE("the triangles of a disc or a ring tile it, none turned over") {
    for (const auto& shape : {disc({.circles = 1}), disc({.circles = 7}), ring(), ring({.points = 6, .circles = 5}),
                              ring({.inner_radius = 0.49f}), ring({.inner_radius = 0.01f, .points = 50})}) {
        INFO(shape->masses.size(), " masses");
        World world;
        const auto body = add(world, shape);
        float total = 0;
        float least = 1;
        for (const auto [a, b, c] : body.triangles()) {
            const float part = area({body.positions()[a], body.positions()[b], body.positions()[c]});
            total += part;
            least = std::min(least, part);
        }
        CHECK(total == around(body.area(), 1e-5));
        CHECK(least > 0);
    }
}

TEST_CASE("sheets and ropes pin the edges and ends asked for") {
    const auto pins = [](const Result<Blueprint>& shape) {
        std::string marks;
        for (const MassDef& mass : shape->masses) marks += mass.pinned ? 'x' : '.';
        return marks;
    };
    CHECK(pins(sheet({.columns = 3, .rows = 3, .pinned = {.top = true, .left = true}})) == "x..x..xxx");
    CHECK(pins(sheet({.columns = 3, .rows = 3, .pinned = {.bottom = true, .right = true}})) == "xxx..x..x");
    CHECK(pins(rope({.links = 3, .pin_first = true})) == "x...");
    CHECK(pins(rope({.links = 3, .pin_last = true})) == "...x");
}

TEST_CASE("tie_all joins every pair with the stiffness for its distance, and skips zeros") {
    Blueprint shape{.masses = {{.position = {0, 0}, .mass = 2}, {.position = {3, 0}, .mass = 2}, {.position = {0, 4}}}};
    tie_all(
        shape, [](float distance) { return distance < 4.5f ? 12 / distance : 0; }, 0.5f)
        .value();
    REQUIRE(shape.springs.size() == 2);
    CHECK(shape.springs[0].def.stiffness == 4);
    CHECK(shape.springs[0].def.damping == 2);  // Half of critical, for a reduced mass of 1 kg.
    CHECK(shape.springs[1].masses == std::array<MassIndex, 2>{0, 2});
}

TEST_CASE("a blob wobbles at its material's frequency, whatever its points, size and mass") {
    check_frequencies({blob<double>({.points = 8, .material = ringing}), blob<double>({.material = ringing}),
                       blob<double>({.radius = 3, .points = 64, .mass = 50, .material = ringing})});
}

TEST_CASE("a grid of square cells wobbles at its material's frequency, whatever its points, size and mass") {
    check_frequencies({box<double>({.columns = 3, .rows = 3, .material = ringing}), box<double>({.material = ringing}),
                       box<double>({.size = {3, 3}, .columns = 12, .rows = 12, .mass = 50, .material = ringing}),
                       sheet<double>({.material = ringing})});
}

TEST_CASE("a disc wobbles at its material's frequency, whatever its circles, size and mass") {
    check_frequencies({disc<double>({.circles = 1, .material = ringing}), disc<double>({.material = ringing}),
                       disc<double>({.radius = 3, .circles = 7, .mass = 50, .material = ringing})});
}

TEST_CASE("a ring of the usual proportions wobbles at its material's frequency, whatever its size and mass") {
    check_frequencies({ring<double>({.points = 10, .material = ringing}), ring<double>({.material = ringing}),
                       ring<double>({.radius = 5, .inner_radius = 3, .mass = 50, .material = ringing})});
}

TEST_CASE("a springy rope hung by one end bounces at its material's frequency") {
    for (const int links : {3, 10, 40}) {
        INFO(links, " links");
        PreciseWorld world = weightless<Verlet, double>();
        PreciseBlueprint shape = *rope<double>({.links = links, .radius = 0, .material = ringing, .pin_first = true});
        for (auto& mass : shape.masses) mass.velocity.x = 0.01 * std::sin((mass.position.x + 1) * pi<double> / 4);
        const auto body = add(world, shape);
        CHECK(frequency_of(world, 2, [&] { return body.positions().back().x - 1; }) == within(0.03, 3));
    }
}

TEST_CASE("a wobble fades by its material's damping ratio") {
    constexpr BasicMaterial<double> damped{.frequency = 3, .damping_ratio = 0.05};
    for (const auto& shape : {blob<double>({.material = damped}), box<double>({.material = damped}),
                              disc<double>({.material = damped}), ring<double>({.material = damped})}) {
        INFO(shape->masses.size(), " masses");
        Ringing wobble(shape);
        const auto peak = [&] { return greatest_over(wobble.world, 1, [&] { return wobble.deflection(); }); };
        const double first = peak();
        CHECK(std::log(first / peak()) / (2 * pi<double> * 3) == within(0.25, 0.05));
    }
}

TEST_CASE("a hung sheet sags the same at any number of masses") {
    std::vector<float> sags;
    for (const int count : {5, 20, 50}) {
        World world = world_with({.drag = 20, .max_substeps = 200});
        const auto body = add(
            world, sheet({.columns = count, .rows = count, .material = {.frequency = 7.5f}, .pinned = {.top = true}}));
        run_for(world, 1);
        sags.push_back(-0.5f - body.positions()[static_cast<std::size_t>(count / 2)].y);
    }
    CHECK(sags[0] == around(0.015, 0.005));
    CHECK(std::ranges::max(sags) <= 1.15f * std::ranges::min(sags));
}

TEST_SUITE_END();

TEST_CASE("a material without a frequency keeps that of its builder, or of its body") {
    const Material calm{.damping_ratio = 0.5f};
    CHECK(box({.material = calm})->frequency == within(1e-5, 70));
    CHECK(disc({.material = calm})->frequency == 10);
    CHECK(polyomino({"#"}, {.material = calm})->frequency == 10);
    CHECK(blob({.material = calm})->frequency == 5);

    World world;
    const auto body = add(world, disc());
    body.mass_at(0).set_position({0.1f, 0}).value();
    const float energy = body.energy().elastic;
    body.set_material(calm).value();
    CHECK(body.energy().elastic == within(1e-5, energy));
}
