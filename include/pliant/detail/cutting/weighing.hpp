#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include <pliant/detail/cutting/specimen.hpp>

// Shares a specimen's mass out again. Each piece gets as much as its area is worth.

namespace pliant::detail::cutting {

/// Tilts the masses of an outline so that their center is `centroid`, as it would be if they filled it.
template <Scalar T>
void balance(Specimen<T>& specimen, std::span<const MassIndex> members, V2<T> centroid) {
    constexpr T least_share = T(0.2);
    V2<T> center{};
    for (const MassIndex i : members) center += specimen.vertices[i].rest / T(static_cast<int>(members.size()));
    V2<T> by_x{};
    V2<T> by_y{};
    for (const MassIndex i : members) {
        const V2<T> arm = specimen.vertices[i].rest - center;
        by_x += arm * (arm.x / specimen.area);
        by_y += arm * (arm.y / specimen.area);
    }
    const V2<T> moment = (centroid - center) * (T(static_cast<int>(members.size())) / specimen.area);
    const T determinant = cross(by_x, by_y);
    const V2<T> tilt = determinant > tiny<T> ? V2<T>{cross(moment, by_y), cross(by_x, moment)} / determinant : V2<T>{};
    for (const MassIndex i : members)
        specimen.vertices[i].mass = greater(1 + dot(tilt, specimen.vertices[i].rest - center), least_share);
}

/// `members` are the vertices of one piece, and `density` is that of the whole, in kg/m^2.
template <Scalar T>
void weigh(Specimen<T>& specimen, std::span<const MassIndex> members, T density) {
    constexpr T lightest = T(0.5);  // Of the piece's mean. Lighter masses would need shorter substeps.
    std::vector<MassIndex> bearers;
    T area = 0;
    V2<T> moment{};
    for (const MassIndex i : members) {
        Vertex<T>& vertex = specimen.vertices[i];
        T own = 0;
        for (const std::uint32_t tile : specimen.tiles_at[i])
            own += specimen.rest_area(specimen.tiles[tile].corners) / 3;
        if (specimen.tiles_at[i].empty()) continue;
        area += own;
        moment += vertex.rest * own;
        vertex.mass = vertex.density * own;
        if (!vertex.gone) bearers.push_back(i);
    }
    if (bearers.empty()) return;
    area = greater(area, tiny<T>);
    const auto total = [&] {
        T sum = 0;
        for (const MassIndex i : bearers) sum += specimen.vertices[i].mass;
        return greater(sum, tiny<T>);
    };
    if (specimen.filling == Filling::ghost) {
        balance(specimen, bearers, moment / area);
    } else {
        const T least = lightest * total() / T(static_cast<int>(bearers.size()));
        for (const MassIndex i : bearers) {
            Vertex<T>& vertex = specimen.vertices[i];
            vertex.mass =
                greater(vertex.mass, vertex.is_new ? least : lesser(least, specimen.body->masses.mass[vertex.source]));
        }
    }
    const T factor = density * area / total();
    for (const MassIndex i : bearers) specimen.vertices[i].mass *= factor;
}

}  // namespace pliant::detail::cutting
