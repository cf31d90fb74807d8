// The pieces of a body are of the same stuff as it was.
#include <cstdint>
#include <vector>

#include "support/stage.hpp"

using namespace pliant;
using namespace support;

namespace {

/// By which a body is flattened when its whole outline bears a stress along y, in Pa. That is the same for any shape.
float strain_of(World world, BodyId id, float stress) {
    for (const BodyId other : std::vector(world.bodies().begin(), world.bodies().end())) {
        if (other != id) world.remove_body(other).value();
    }
    const auto body = world.body(id);
    const auto rim = body.ring_masses(0);
    std::vector<float> widths(body.mass_count());
    const auto x_at = [&](std::size_t i) { return body.positions()[rim[i % rim.size()]].x; };
    for (std::size_t i = 0; i < rim.size(); ++i) widths[rim[i]] = (x_at(i + rim.size() - 1) - x_at(i + 1)) / 2;
    const auto area = [&] {
        float sum = 0;
        for (MassIndex i = 0; i < body.mass_count(); ++i) sum += widths[i] * body.positions()[i].y;
        return sum;
    };
    const float before = area();
    watch(world, 0.7f, [&] {
        for (MassIndex i = 0; i < body.mass_count(); ++i) body.mass_at(i).apply_force({0, -stress * widths[i]}).value();
    });
    return 1 - area() / before;
}

}  // namespace

TEST_CASE("a piece gives way under a stress about as far as the whole did") {
    const std::vector<Kind> shapes{
        {"disc", disc().value()},
        {"polygon", polygon({{-0.5f, -0.5f}, {0.5f, -0.5f}, {0.5f, 0.5f}, {-0.5f, 0.5f}}).value()}};
    for (const auto& [name, shape] : shapes) {
        World whole = world_with({.gravity = {}, .drag = 30, .sleeping = false});
        const BodyId id = add(whole, shape).id();
        const float expected = strain_of(whole, id, 1);
        for (std::uint64_t seed = 0; seed < 12; ++seed) {
            CAPTURE(name);
            CAPTURE(seed);
            reference::Random random(seed);
            const Vec2 way = direction(random.between(0, 6));
            const Vec2 point = perp(way) * random.between(0.2f, 0.4f);
            World world = whole;
            const std::vector<Piece> pieces = cut(world, Segment{point - way * 9, point + way * 9}).value();
            // The few cells of a piece are a coarse model of it.
            for (const Piece& piece : pieces) CHECK(strain_of(world, piece.to, 1) == within(0.5, expected));
        }
    }
}
