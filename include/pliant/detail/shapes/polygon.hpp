#pragma once

#include <cstddef>
#include <initializer_list>
#include <optional>
#include <utility>
#include <vector>

#include <pliant/api/outlines.hpp>
#include <pliant/detail/meshing/mesher.hpp>
#include <pliant/detail/shapes/temper.hpp>

namespace pliant {

template <Scalar T>
Result<BasicBlueprint<T>> polygon(const std::vector<std::vector<BasicVec2<T>>>& rings, const BasicPolygonDef<T>& def) {
    detail::Check check;
    detail::validate(check, def.material)
        .positive(def.cell_size.value_or(1), "polygon: the cell size must be finite and positive")
        .not_negative(def.tolerance.value_or(0), "polygon: the tolerance must be finite and not negative")
        .mass(def.mass, "polygon: the mass must be positive, 1e-9 to 1e12 (Fixed: 1e-4 to 1e5)")
        .that(!rings.empty() && rings[0].size() >= 3, ErrorCode::bad_shape,
              "polygon: it has no area, since the outline has fewer than three points");
    std::vector<BasicVec2<T>> points;
    std::vector<std::size_t> ring_ends;
    for (const auto& ring : rings) {
        check.at({}).at_most(points.size() + ring.size(), limits::points, "polygon: it has too many points");
        for (std::size_t i = 0; i < ring.size() && !check.failed(); ++i) {
            check.at(points.size()).bounded(ring[i], "polygon: each point must be finite and in range");
            points.push_back(ring[i]);
        }
        ring_ends.push_back(points.size());
    }
    if (check.failed()) return check.error();

    auto meshed = detail::meshing::Mesher<T>(points).mesh(ring_ends, def.cell_size, def.tolerance);
    if (!meshed) return meshed.error();
    BasicBlueprint<T>& blueprint = meshed->blueprint;
    std::optional<BasicBlueprint<T>> coarse;
    T coarse_count = 0;
    const int by =
        detail::coarsening(detail::count_up(detail::square_root(meshed->even_count) / 2, limits::picture_side));
    if (by > 1 && def.cell_size) {
        if (auto model = detail::meshing::Mesher<T>(points).mesh(ring_ends, *def.cell_size * T(by), {})) {
            coarse = std::move(model->blueprint);
            coarse_count = model->even_count;
        }
    }
    const BasicMaterial<T> material = detail::or_frequency(def.material, T(detail::solid_frequency));
    BasicBlueprint<T>& model = coarse ? *coarse : blueprint;
    if (material.elasticity) {
        detail::solidify(blueprint, model, def.mass, material);
        return std::move(blueprint);
    }
    const auto weave = [&](BasicBlueprint<T>& mesh, T even_count) {
        detail::weave(mesh, def.mass, material);
        return detail::meshing::Temperer<T>(mesh, def.mass, detail::mesh_stiffness(def.mass, material), even_count)
            .temper();
    };
    const T haste = weave(blueprint, meshed->even_count);
    if (coarse) weave(*coarse, coarse_count);
    detail::calibrate_drawing(blueprint, material, detail::measure_wobble(model),
                              detail::spring_rate_of(blueprint, material), haste);
    // A triangle's stiffness goes with the inverse of its area, so a speck of one would have the whole body refused.
    constexpr detail::Bound<T> stiffest = limits::strength;
    for (auto& triangle : blueprint.triangles) {
        triangle.def.stiffness = detail::lesser(triangle.def.stiffness, stiffest.value);
        triangle.def.damping = detail::lesser(triangle.def.damping, stiffest.value);
    }
    return std::move(blueprint);
}

template <Scalar T>
Result<BasicBlueprint<T>> polygon(const std::vector<BasicVec2<T>>& outline, const BasicPolygonDef<T>& def) {
    return polygon<T>(std::vector<std::vector<BasicVec2<T>>>(1, outline), def);
}

template <Scalar T>
Result<BasicBlueprint<T>> polygon(std::initializer_list<BasicVec2<T>> outline, const BasicPolygonDef<T>& def) {
    return polygon<T>(std::vector<BasicVec2<T>>(outline), def);
}

}  // namespace pliant
