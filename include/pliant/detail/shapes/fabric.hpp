#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <utility>
#include <vector>

#include <pliant/detail/base/geometry/angle.hpp>
#include <pliant/detail/base/geometry/lines.hpp>
#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/state/reshape.hpp>

// What the builders share: how a material becomes stiffness and damping.

namespace pliant::detail {

/// A square's or a disc's slowest wobble has about the squared angular frequency of this times spring stiffness over
/// the whole mass. `calibrate` starts from that.
template <Scalar T>
inline constexpr T grid_wobble = T(9.5);
template <Scalar T>
inline constexpr T triangle_wobble = T(7.4);

/// Records the material in a blueprint whose stiffness is set. See `share_damping`.
template <Scalar T>
void add_damping(BasicBlueprint<T>& blueprint, const BasicMaterial<T>& material, T spring_rate) {
    const auto [lag, wobble_damping] = share_damping(material, spring_rate);
    for (auto& spring : blueprint.springs) spring.def.damping = lag * spring.def.stiffness;
    for (auto& triangle : blueprint.triangles) triangle.def.damping = lag * triangle.def.stiffness;
    blueprint.wobble_damping = wobble_damping;
    blueprint.frequency = lesser(frequency_of(material), T(ScalarLimits<T>::magnitude));
}

/// A body of a blueprint, without its pins and in no world.
template <Scalar T>
Body<T> loose_body(const BasicBlueprint<T>& blueprint) {
    Body<T> body;
    build(body, blueprint, {}, blueprint.masses[0].position);
    for (std::size_t i = 0; i < body.masses.size(); ++i) body.masses.inverse_mass[i] = 1 / body.masses.mass[i];
    prepare_masses(body);
    return body;
}

template <Scalar T>
Wobble<T> measure_wobble(const BasicBlueprint<T>& blueprint) {
    Body<T> body = loose_body(blueprint);
    return Preparer<T>().wobble_of(body);
}

/// Gives an undamped mesh of springs its material's frequency and damping. It has the frequency `measured` now.
template <Scalar T>
void calibrate(BasicBlueprint<T>& blueprint, const BasicMaterial<T>& material, T measured, T spring_rate) {
    constexpr T most_gain = 3000;  // Parts that meet at a single point swing freely, however stiff they are.
    const T gain = frequency_of(material) / greater(measured, frequency_of(material) / most_gain);
    for (auto& spring : blueprint.springs) spring.def.stiffness *= gain * gain;
    for (auto& triangle : blueprint.triangles) triangle.def.stiffness *= gain * gain;
    add_damping(blueprint, material, spring_rate * gain);
}

/// Calibrates a drawn shape. Springs that held up its thin parts would cost many substeps and make its core too hard,
/// so a pull toward the rest shape does some of their work. That adds the same to every mode's squared frequency, and
/// so draws them together. As woven, it takes `haste` times the substeps of a plain shape.
template <Scalar T>
void calibrate_drawing(BasicBlueprint<T>& blueprint, const BasicMaterial<T>& material, Wobble<T> measured,
                       T spring_rate, T haste) {
    constexpr T most_gain = 3;  // Up to this the springs do it all. Past it they do less and less.
    // In the material's frequency.
    constexpr T slowest_part = T(0.5);
    constexpr T slowest_broad = T(0.97);
    constexpr T fastest_squash = T(1.08);
    const T frequency = frequency_of(material);
    const T broad = greater(measured.broad.frequency(), tiny<T>);
    const T goal = clamped(1 / measured.squash, slowest_broad, T(1));
    // The most that the springs may give to the broad mode, if one that is `ratio` times as fast is not to pass
    // `limit`.
    const auto share_for = [&](T ratio, T limit) {
        const T room = absolute(squared(limit) - squared(goal));
        const T gap = absolute(squared(ratio) - 1);
        return gap * squared(goal) > room ? square_root(room / gap) : goal;
    };
    const T had = lesser(broad / frequency / haste, T(1));
    const T share = lesser(lesser(share_for(measured.slowest.frequency() / broad, slowest_part),
                                  share_for(measured.squash, fastest_squash)),
                           greater(squared(most_gain * had), had));
    calibrate(blueprint, {frequency * share, material.damping_ratio}, broad, spring_rate);
    blueprint.frequency = frequency;
    blueprint.shape_frequency = frequency * square_root(greater(squared(goal) - squared(share), T(0)));
    blueprint.wobble_damping += 2 * material.damping_ratio * angular_frequency(material) * (1 - share);
}

/// Measuring a fine mesh would cost more than linear time, and tell no more than a coarse one of the same shape does.
/// This is by how much to divide the counts of one that is `cells` across.
inline int coarsening(int cells) {
    constexpr int most_cells = 16;
    return (cells + most_cells - 1) / most_cells;
}

/// Appends `count` masses on a circle, counter-clockwise from `phase` steps past the x axis, and returns them.
template <Scalar T>
std::vector<MassIndex> add_circle(BasicBlueprint<T>& blueprint, T radius, int count, T phase, T mass_each) {
    std::vector<MassIndex> circle;
    circle.reserve(static_cast<std::size_t>(count));
    for (int i = 0; i < count; ++i) {
        const V2<T> position = direction(2 * pi<T> * (T(i) + phase) / T(count)) * radius;
        circle.push_back(blueprint.add_mass({.position = position, .mass = mass_each}));
    }
    return circle;
}

template <Scalar T>
T area_of(const BasicBlueprint<T>& blueprint, const std::array<MassIndex, 3>& corners) {
    const auto at = [&](std::size_t i) { return blueprint.masses[corners[i]].position; };
    return twice_area<T>({at(0), at(1), at(2)}) / 2;
}

/// Shares out the mass of a blueprint with triangles, by area.
template <Scalar T>
void share_mass(BasicBlueprint<T>& blueprint, T mass) {
    T total_area = 0;
    for (const auto& triangle : blueprint.triangles) total_area += area_of(blueprint, triangle.masses);
    for (BasicMassDef<T>& point : blueprint.masses) point.mass = 0;
    for (const auto& triangle : blueprint.triangles) {
        const T share = mass * area_of(blueprint, triangle.masses) / (3 * total_area);
        for (const MassIndex corner : triangle.masses) blueprint.masses[corner].mass += share;
    }
}

/// N/m, that a mesh starts from.
template <Scalar T>
T mesh_stiffness(T mass, const BasicMaterial<T>& material) {
    return mass * squared(angular_frequency(material)) / triangle_wobble<T>;
}

/// Gives each triangle its mass and stiffness, and half a spring along each side.
template <Scalar T>
void weave(BasicBlueprint<T>& blueprint, T mass, const BasicMaterial<T>& material) {
    share_mass(blueprint, mass);
    const T stiffness = mesh_stiffness(mass, material);
    std::vector<std::pair<MassIndex, MassIndex>> sides;
    for (auto& [corners, def] : blueprint.triangles) {
        def.stiffness = stiffness / greater(area_of(blueprint, corners), tiny<T>);
        for (std::size_t i = 0; i < 3; ++i) sides.emplace_back(std::minmax(corners[i], corners[(i + 1) % 3]));
    }
    sort(sides);
    for (std::size_t i = 0; i < sides.size(); ++i) {
        if (i == 0 || sides[i] != sides[i - 1]) blueprint.add_spring(sides[i].first, sides[i].second, {.stiffness = 0});
        blueprint.springs.back().def.stiffness += stiffness / 2;
    }
}

/// Makes a solid of a blueprint with triangles. `coarse` is a like one to measure, or the same.
template <Scalar T>
void solidify(BasicBlueprint<T>& blueprint, BasicBlueprint<T>& coarse, T mass, const BasicMaterial<T>& material) {
    for (BasicBlueprint<T>* each : {&blueprint, &coarse}) {
        share_mass(*each, mass);
        for (auto& triangle : each->triangles) triangle.def = {.stiffness = 0};
        each->elasticity = material.elasticity;
    }
    Body<T> body = loose_body(coarse);
    damp_solid(body, material.damping_ratio, blueprint.masses.size());
    blueprint.frequency = body.frequency;
    blueprint.solid_lag = body.solid_lag;
    blueprint.wobble_damping = body.wobble_damping;
}

/// The root of a typical spring's stiffness over mass, in a mesh that is just woven.
template <Scalar T>
T spring_rate_of(const BasicBlueprint<T>& blueprint, const BasicMaterial<T>& material) {
    return angular_frequency(material) * square_root(T(static_cast<int>(blueprint.masses.size())) / triangle_wobble<T>);
}

/// Gives a regular blueprint with triangles its mass and material.
template <Scalar T>
void flesh_out(BasicBlueprint<T>& blueprint, std::optional<BasicBlueprint<T>> coarse, T mass,
               const BasicMaterial<T>& material) {
    BasicBlueprint<T>& model = coarse ? *coarse : blueprint;
    if (material.elasticity) return solidify(blueprint, model, mass, material);
    weave(blueprint, mass, material);
    if (coarse) weave(*coarse, mass, material);
    calibrate(blueprint, material, measure_wobble(model).whole.frequency(), spring_rate_of(blueprint, material));
}

}  // namespace pliant::detail
