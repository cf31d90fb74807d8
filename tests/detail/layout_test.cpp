#include <algorithm>
#include <numeric>
#include <vector>

#include "support/stage.hpp"

using namespace pliant;
using namespace support;

namespace {

/// Swaps the masses about, which leaves the solver no bands or hoop to find. `order[i]` is the new index of mass `i`.
Blueprint reordered(const Blueprint& shape, const std::vector<MassIndex>& order) {
    Blueprint out = shape;
    for (std::size_t i = 0; i < order.size(); ++i) out.masses[order[i]] = shape.masses[i];
    const auto renumber = [&](auto& masses) {
        for (MassIndex& mass : masses) mass = order[mass];
    };
    for (auto& spring : out.springs) renumber(spring.masses);
    for (auto& triangle : out.triangles) renumber(triangle.masses);
    for (auto& ring : out.rings) renumber(ring);
    return out;
}

}  // namespace

TEST_CASE("the order of a body's masses changes its speed and not its motion") {
    reference::Random random(3);
    Blueprint ragged = sheet({.columns = 23, .rows = 11, .pinned = {.left = true}}).value();
    std::erase_if(ragged.springs, [&](const auto&) { return random.below(10) == 0; });
    ragged.add_spring(30, 31, {.stiffness = 5});
    ragged.add_spring(200, 7, {.stiffness = 5});
    Blueprint pinned = blob({.points = 21}).value();
    pinned.masses[4].pinned = true;
    for (Blueprint shape : {ragged, sheet({.columns = 16, .rows = 16, .material = {.damping_ratio = 0}}).value(),
                            box({.columns = 13, .rows = 14, .material = {.frequency = 5}}).value(), blob().value(),
                            blob({.points = 3}).value(), pinned}) {
        std::vector<MassIndex> order(shape.masses.size());
        std::iota(order.begin(), order.end(), 0U);
        for (std::size_t i = 0; i < order.size(); ++i) {
            std::swap(order[i], order[static_cast<std::size_t>(random.below(static_cast<int>(i) + 1))]);
            if (!shape.masses[i].pinned) shape.masses[i].velocity = {random.between(-1, 1), random.between(-1, 1)};
        }
        World world = world_with({.drag = 1, .min_substeps = 32, .max_substeps = 32, .sleeping = false});
        const auto plain = add(world, shape, {.filter = {.mask = 0}});
        const auto mixed = add(world, reordered(shape, order), {.filter = {.mask = 0}});
        run_for(world, 0.1f).value();
        float error = 0;
        for (std::size_t i = 0; i < order.size(); ++i)
            error = std::max(error, length(plain.positions()[i] - mixed.positions()[order[i]]));
        CHECK(error < 1e-4f);
        CHECK(plain.energy().elastic == within(0.01, mixed.energy().elastic));
    }
}
