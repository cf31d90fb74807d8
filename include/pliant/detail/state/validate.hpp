#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <vector>

#include <pliant/api/blueprint.hpp>
#include <pliant/api/definitions.hpp>
#include <pliant/api/pool.hpp>
#include <pliant/api/terrain.hpp>
#include <pliant/detail/base/check.hpp>
#include <pliant/detail/base/geometry/crossing.hpp>
#include <pliant/detail/elements/material.hpp>
#include <pliant/detail/state/validate_joints.hpp>

// What each definition must satisfy. "In range" means finite and within `limits`.

namespace pliant::detail {

template <Scalar T>
Check& validate(Check& check, const BasicWorldDef<T>& def) {
    constexpr double widest_scale = 1e6;
    constexpr const char* bad_bounds = "world: the bounds must be finite, with the lower corner first";
    const auto [lower, upper] = def.bounds.value_or(BasicAabb<T>{});
    check.bounded(lower, bad_bounds)
        .bounded(upper, bad_bounds)
        .that(lower.x <= upper.x && lower.y <= upper.y, ErrorCode::bad_shape, bad_bounds)
        .not_negative(def.bounce_speed.value_or(0), "world: the bounce speed must be finite and not negative")
        .bounded(def.wind, "world: the wind must be finite and in range");
    return check.bounded(def.gravity, "world: the gravity must be finite and in range")
        .between(def.time_step, limits::shortest_step, limits::longest_step,
                 "world: the time step must be 1e-6 to 10 seconds")
        .not_negative(def.drag, "world: the drag must be 0 to 1,000", limits::drag)
        .count(def.min_substeps, 1, limits::substeps, "world: min_substeps must be 1 to 10,000")
        .count(def.max_substeps, 1, limits::substeps, "world: max_substeps must be 1 to 10,000")
        .that(def.min_substeps <= def.max_substeps, ErrorCode::out_of_range,
              "world: min_substeps must not exceed max_substeps")
        .that(def.time_step >= T(ScalarLimits<T>::shortest_substep) * T(def.max_substeps), ErrorCode::out_of_range,
              "world: in fixed point, the time step over max_substeps must be at least 5e-5 seconds")
        .between(def.units_per_meter, 1 / widest_scale, widest_scale, "world: units_per_meter must be 1e-6 to 1e6");
}

template <Scalar T>
Check& validate(Check& check, const BasicBodyDef<T>& def) {
    constexpr double deepest_dent = 0.9;
    const BasicPlasticity<T> plasticity = def.plasticity.value_or(BasicPlasticity<T>{});
    check.not_negative(plasticity.yield_strain, "plasticity: the yield strain must be finite and not negative")
        .between(plasticity.max_strain, 0, deepest_dent, "plasticity: the max strain must be 0 to 0.9")
        .not_negative(plasticity.repair_rate, "plasticity: the repair rate must be finite and not negative")
        .positive(def.tearing_strain.value_or(1), "body: the tearing strain must be finite and positive");
    return check.bounded(def.position, "body: the position must be finite and in range")
        .bounded(def.angle, "body: the angle must be finite and in range")
        .bounded(def.velocity, "body: the velocity must be finite and in range")
        .not_negative(def.friction, "body: the friction must be finite and not negative")
        .bounded(def.spin, "body: the spin must be finite and in range")
        .between(def.restitution, 0, 1, "body: the restitution must be 0 to 1")
        .not_negative(def.drag, "body: the drag must be 0 to 1,000", limits::drag)
        .not_negative(def.rolling_resistance.value_or(0),
                      "body: the rolling resistance must be finite and not negative")
        .bounded(def.gravity_scale, "body: the gravity scale must be finite and in range")
        .not_negative(def.adhesion, "body: the adhesion must be 0 to 1e18 (Fixed: 1e9)", limits::strength);
}

inline constexpr const char* carried_collider = "collider: it moves only with its carrier";

template <Scalar T>
Check& validate(Check& check, const BasicColliderDef<T>& def) {
    return check.not_negative(def.friction, "collider: the friction must be finite and not negative")
        .between(def.restitution, 0, 1, "collider: the restitution must be 0 to 1")
        .bounded(def.position, "collider: the position must be finite and in range")
        .bounded(def.angle, "collider: the angle must be finite and in range")
        .bounded(def.velocity, "collider: the velocity must be finite and in range")
        .bounded(def.spin, "collider: the spin must be finite and in range")
        .bounded(def.surface_speed, "collider: the surface speed must be finite and in range")
        .that(!def.carrier || (def.sensor && !def.erasable), ErrorCode::bad_shape,
              "collider: only a sensor that is not erasable can have a carrier")
        .that(!def.carrier || (def.velocity == V2<T>{} && def.spin == 0), ErrorCode::bad_shape, carried_collider)
        .bounded(def.one_way, "collider: the one_way direction must be finite and in range");
}

template <Scalar T>
Check& validate(Check& check, const BasicTileMapDef<T>& def) {
    return validate(check, def.collider)
        .between(def.tile_size, 1e-3, 1e4, "tile map: the tile size must be 0.001 to 10,000")
        .that(def.collider.velocity == BasicVec2<T>{} && def.collider.spin == 0 && !def.collider.carrier,
              ErrorCode::bad_shape, "tile map: it can't move");
}

template <Scalar T>
Check& validate(Check& check, const BasicPoolDef<T>& def) {
    return check.positive(def.density, "pool: the density must be finite and positive")
        .not_negative(def.drag, "pool: the drag must be 0 to 1,000", limits::drag)
        .bounded(def.current, "pool: the current must be finite and in range");
}

template <Scalar T>
Check& validate(Check& check, const BasicGrabDef<T>& def) {
    return check.positive(def.frequency, "grab: the frequency must be finite and positive")
        .not_negative(def.strength, "grab: the strength must be finite and not negative");
}

inline constexpr const char* bad_pressure = "gas: the pressure must be finite, not negative and in range";
inline constexpr const char* no_chamber = "gas: only a soft body with an outline can have a pressure";
inline constexpr const char* not_solid = "material: only a box, disc, ring, polygon or polyomino takes an elasticity";
inline constexpr const char* stiff_spring = "spring: it is too stiff for its masses; use a link";
inline constexpr const char* stiff_solid = "elasticity: Young's modulus is too high for these masses; make it rigid";

/// `stiffness` is in N/m.
template <Scalar T>
Check& validate_rate(Check& check, T stiffness, T mass, const char* message) {
    // The roots keep within any scalar's range.
    return check.that(square_root(stiffness) / square_root(mass) <= T(limits::vibration), ErrorCode::out_of_range,
                      message);
}

template <Scalar T>
Check& validate(Check& check, const BasicElasticity<T>& def) {
    constexpr double nearly_half = 0.499;
    constexpr const char* bad_modulus = "elasticity: Young's modulus must be positive, and at most 1e18 (Fixed: 1e9)";
    return check.not_negative(def.youngs_modulus, bad_modulus, limits::strength)
        .that(def.youngs_modulus > 0, ErrorCode::out_of_range, bad_modulus)
        .between(def.poissons_ratio, 0, nearly_half, "elasticity: Poisson's ratio must be 0 to 0.499");
}

template <Scalar T>
Check& validate(Check& check, const BasicMaterial<T>& def) {
    if (def.elasticity) validate(check, *def.elasticity);
    return check.positive(frequency_of(def), "material: the frequency must be finite and positive")
        .not_negative(def.damping_ratio, "material: the damping ratio must be finite and not negative");
}

template <Scalar T>
Check& validate(Check& check, const BasicMassDef<T>& def) {
    return check.bounded(def.position, "mass: the position must be finite and in range")
        .mass(def.mass, "mass: the mass must be positive, 1e-9 to 1e12 (Fixed: 1e-4 to 1e5)")
        .not_negative(def.radius, "mass: the radius must be finite and not negative")
        .bounded(def.velocity, "mass: the velocity must be finite and in range");
}

template <Scalar T>
Check& validate(Check& check, const BasicSpringDef<T>& def) {
    return check.not_negative(def.stiffness, "spring: the stiffness must be 0 to 1e18 (Fixed: 1e9)", limits::strength)
        .not_negative(def.damping, "spring: the damping must be 0 to 1e18 (Fixed: 1e9)", limits::strength)
        .not_negative(def.breaking_tension.value_or(0), "spring: the breaking tension must be 0 to 1e18 (Fixed: 1e9)",
                      limits::strength)
        .not_negative(def.rest_length.value_or(0), "spring: the rest length must be finite and not negative");
}

template <Scalar T>
Check& validate(Check& check, const BasicBendDef<T>& def) {
    return check.not_negative(def.stiffness, "bend: the stiffness must be 0 to 1e18 (Fixed: 1e9)", limits::strength)
        .not_negative(def.damping, "bend: the damping must be 0 to 1e18 (Fixed: 1e9)", limits::strength)
        .bounded(def.rest_angle.value_or(0), "bend: the rest angle must be finite and in range");
}

template <Scalar T>
Check& validate(Check& check, const BasicTriangleDef<T>& def) {
    return check.not_negative(def.stiffness, "triangle: the stiffness must be 0 to 1e18 (Fixed: 1e9)", limits::strength)
        .not_negative(def.damping, "triangle: the damping must be 0 to 1e18 (Fixed: 1e9)", limits::strength)
        .bounded(def.rest_area.value_or(0), "triangle: the rest area must be finite and in range");
}

template <Scalar T>
Check& validate(Check& check, const BasicLinkDef<T>& def) {
    return check.not_negative(def.rest_length.value_or(0), "link: the rest length must be finite and not negative")
        .not_negative(def.stiffness.value_or(0), "link: the stiffness must be 0 to 1e18 (Fixed: 1e9)", limits::strength)
        .not_negative(def.damping, "link: the damping must be 0 to 1e18 (Fixed: 1e9)", limits::strength)
        .not_negative(def.breaking_tension.value_or(0), "link: the breaking tension must be 0 to 1e18 (Fixed: 1e9)",
                      limits::strength)
        .not_negative(def.breaking_compression.value_or(0),
                      "link: the breaking compression must be 0 to 1e18 (Fixed: 1e9)", limits::strength);
}

template <class Def, std::size_t Count>
Check& validate(Check& check, const Joined<Def, Count>& part, std::size_t mass_count, const char* bad_index) {
    for (std::size_t i = 0; i < Count; ++i) {
        const bool distinct = part.masses[i] != part.masses[(i + 1) % Count];
        check.that(part.masses[i] < mass_count && distinct, ErrorCode::bad_index, bad_index);
    }
    return validate(check, part.def);
}

inline constexpr const char* bad_spring_index = "spring: its ends must be the indices of two different masses";
inline constexpr const char* bad_link_index = "link: its ends must be the indices of two different masses";

/// The rest of the blueprint is valid.
template <Scalar T>
Check& validate_rates(Check& check, const BasicBlueprint<T>& blueprint) {
    const auto validate_all = [&](const auto& parts, const char* message, auto stiffness_of) {
        for (std::size_t i = 0; i < parts.size() && !check.failed(); ++i) {
            const auto& masses = parts[i].masses;
            const T side = length(blueprint.masses[masses[1]].position - blueprint.masses[masses[0]].position);
            for (const MassIndex mass : masses) {
                if (!blueprint.masses[mass].pinned)
                    validate_rate(check.at(i), stiffness_of(parts[i].def, side), blueprint.masses[mass].mass, message);
            }
        }
    };
    validate_all(blueprint.springs, stiff_spring, [](const auto& def, T) { return def.stiffness; });
    validate_all(blueprint.bends, "bend: it is too stiff for its masses",
                 [](const auto& def, T side) { return side > 0 ? def.stiffness / side / side : T(0); });
    validate_all(blueprint.triangles, "triangle: it is too stiff for its masses",
                 [](const auto& def, T side) { return def.stiffness * side * side; });
    if (blueprint.elasticity)
        validate_all(blueprint.triangles, stiff_solid,
                     [&](const auto&, T) { return blueprint.elasticity->youngs_modulus; });
    return check;
}

/// Rings may touch, and so may cross by the rounding of their points.
template <Scalar T>
void validate_uncrossed(Check& check, const BasicBlueprint<T>& blueprint) {
    constexpr T rounding = T(1e-5);
    std::vector<Line<T>> lines;
    std::vector<std::size_t> ends;
    T farthest = 0;
    for (const std::vector<MassIndex>& ring : blueprint.rings) {
        for (std::size_t i = 0; i < ring.size(); ++i) {
            const V2<T> point = blueprint.masses[ring[i]].position;
            lines.push_back({point, blueprint.masses[ring[(i + 1) % ring.size()]].position});
            farthest = greater(farthest, absolute(point.x) + absolute(point.y));
        }
        ends.push_back(lines.size());
    }
    Shortlist<T> shortlist;
    if (const std::optional<std::uint32_t> line = find_crossing<T>(lines, rounding * farthest, shortlist)) {
        check.at(static_cast<std::size_t>(std::upper_bound(ends.begin(), ends.end(), *line) - ends.begin()))
            .that(false, ErrorCode::bad_shape, "ring: it crosses itself or another ring");
    }
}

template <Scalar T>
Check& validate(Check& check, const BasicBlueprint<T>& blueprint) {
    const std::size_t count = blueprint.masses.size();
    check.that(count > 0, ErrorCode::bad_shape, "blueprint: it has no masses")
        .at_most(count, limits::masses, "blueprint: it has too many masses")
        .not_negative(blueprint.area_stiffness, "blueprint: the area stiffness must be 0 to 1e18 (Fixed: 1e9)",
                      limits::strength)
        .not_negative(blueprint.shape_frequency, "blueprint: the shape frequency must be finite and not negative")
        .not_negative(blueprint.frequency, "blueprint: the frequency must be finite and not negative")
        .not_negative(blueprint.wobble_damping, "blueprint: the wobble damping must be finite and not negative")
        .not_negative(blueprint.solid_lag, "blueprint: the solid lag must be finite and not negative")
        .not_negative(blueprint.pressure, bad_pressure)
        .that(blueprint.pressure == 0 || !blueprint.rings.empty(), ErrorCode::bad_shape, no_chamber)
        .that(!blueprint.elasticity || !blueprint.triangles.empty(), ErrorCode::bad_shape,
              "blueprint: an elasticity needs triangles");
    if (blueprint.elasticity) validate(check, *blueprint.elasticity);

    for (std::size_t i = 0; i < count && !check.failed(); ++i) {
        validate(check.at(i), blueprint.masses[i])
            .that(!(blueprint.rigid && blueprint.masses[i].pinned), ErrorCode::bad_shape,
                  "mass: a rigid body can't have a pinned mass; link it to one instead");
    }
    const auto validate_all = [&](const auto& parts, const char* bad_index) {
        check.at({}).at_most(parts.size(), limits::elements, "blueprint: it has too many springs or other parts");
        for (std::size_t i = 0; i < parts.size() && !check.failed(); ++i) {
            validate(check.at(i), parts[i], count, bad_index);
        }
    };
    validate_all(blueprint.springs, bad_spring_index);
    validate_all(blueprint.bends, "bend: it needs the indices of three different masses");
    validate_all(blueprint.triangles, "triangle: its corners must be the indices of three different masses");
    validate_all(blueprint.links, bad_link_index);

    std::size_t points = 0;
    for (std::size_t i = 0; i < blueprint.rings.size(); ++i) {
        const std::vector<MassIndex>& ring = blueprint.rings[i];
        check.at(i)
            .that(ring.size() >= 3, ErrorCode::bad_shape, "ring: it needs at least three masses")
            .at_most(points += ring.size(), limits::points, "ring: the rings have too many points");
        for (std::size_t j = 0; j < ring.size() && !check.failed(); ++j) {
            check.that(ring[j] < count && ring[j] != ring[(j + 1) % ring.size()], ErrorCode::bad_index,
                       "ring: each index must name a mass, and differ from the next");
        }
    }
    if (!check.failed() && points > 0) validate_uncrossed(check, blueprint);
    if (!check.failed() && !blueprint.rigid) validate_rates(check, blueprint);
    return check.at({});
}

template <class... Defs>
Check validated(const Defs&... defs) {
    Check check;
    (validate(check, defs), ...);
    return check;
}

}  // namespace pliant::detail
