#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include <pliant/detail/state/edits.hpp>

// A running body as a blueprint: the inverse of `build`.

namespace pliant::detail {

/// In the coordinates of the blueprint that it came from, as far as it has kept its size.
template <Scalar T>
std::vector<V2<T>> lasting_shape(const Body<T>& body) {
    const Masses<T>& masses = body.masses;
    const RestShape<T>& shape = body.prepared.shape;
    const V2<T> home = mean_of(shape, masses.home.data());
    const V2<T> center{home.x * body.scale.x, home.y * body.scale.y};
    const auto is_sheared = [](const auto& triangle) { return length(triangle.shear_dent) > Tuning<T>::least_dent; };
    const bool is_dented = deepest_dent(body) > Tuning<T>::least_dent ||
                           std::any_of(body.triangles.begin(), body.triangles.end(), is_sheared);
    const Pose<T> pose = best_fit(shape, masses.positions.data());
    std::vector<V2<T>> points;
    for (std::size_t i = 0; i < masses.size(); ++i)
        points.push_back(
            center + (is_dented ? turned_back(masses.positions[i] - pose.center, pose.rotation) : shape.offsets[i]));
    return points;
}

template <Scalar T>
BasicBlueprint<T> read_back(const State<T>& state, const Body<T>& body) {
    BasicBlueprint<T> out{.area_stiffness = body.area_stiffness,
                          .shape_frequency = square_root(body.shape_stiffness) / (2 * pi<T>),
                          .wobble_damping = body.wobble_damping,
                          .rigid = body.rigid,
                          .frequency = body.frequency,
                          .elasticity = body.triangles.empty() ? std::nullopt : body.elasticity,
                          .solid_lag = body.solid_lag,
                          .pressure = body.pressure};
    const Masses<T>& masses = body.masses;
    const std::vector<V2<T>> points = lasting_shape(body);
    for (std::size_t i = 0; i < masses.size(); ++i)
        out.add_mass({points[i], masses.mass[i], !body.rigid && masses.inverse_mass[i] == 0, masses.radius[i]});
    for (const SpringId id : body.springs.keys()) {
        const Record<Stretch, T>& spring = body.springs[id];
        const auto breaking_tension = spring.breaks ? std::optional(spring.breaking_tension) : std::nullopt;
        out.springs.push_back(
            {spring.masses, {spring.stiffness, spring.damping, spring.rest, spring.solid, breaking_tension}});
    }
    for (const Record<Bend, T>& bend : body.bends) {
        const T gain = bend_gain(bend.masses, points);
        out.bends.push_back({bend.masses, {bend.stiffness / gain, bend.damping / gain, bend.rest}});
    }
    for (const Record<Triangle, T>& triangle : body.triangles)
        out.triangles.push_back({triangle.masses, {triangle.stiffness, triangle.damping, triangle.rest}});
    for (const LinkId id : body.links) {
        Link<T> link = state.links[id];
        link.def.rest_length = link.length;
        if (link.ends[0].body == link.ends[1].body) out.add_link(link.ends[0].mass, link.ends[1].mass, link.def);
    }
    auto begin = body.ring_points.begin();
    for (const std::size_t end : body.ring_ends) {
        const auto ring_end = body.ring_points.begin() + static_cast<std::ptrdiff_t>(end);
        out.rings.emplace_back(std::exchange(begin, ring_end), ring_end);
    }
    return out;
}

}  // namespace pliant::detail
