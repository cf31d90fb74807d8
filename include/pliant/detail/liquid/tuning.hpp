#pragma once

#include <pliant/detail/state/state.hpp>

namespace pliant::detail {

/// The constants of the liquids. Lengths are in spacings.
template <Scalar T>
struct LiquidTuning {
    // Wendland's kernel, (1 - q)^4 (1 + 4 q), and its sums over a hexagonal lattice at rest
    static constexpr T radius = T(2.4);           ///< At 2, the packing acts as a solid.
    static constexpr T rest_density = T(2.6235);  ///< Of the kernel.
    static constexpr T rest_gain = T(0.349);      ///< Of the squares of the density's gradients.

    // Pressure
    static constexpr T substep = T(1) / 480;          ///< s, at the spacing below. It sets the stiffness.
    static constexpr T usual_spacing = T(0.1);        ///< m.
    static constexpr T least_gain = T(0.27);          ///< That a compression is divided by. Less is stiffer.
    static constexpr T gain_headroom = T(1.5);        ///< Divides the gain of a crowded particle.
    static constexpr T most_compression = T(0.05);    ///< That causes pressure. More throws what is made in overlap.
    static constexpr T deep_headroom = T(1.5);        ///< Times that at the bottom of a deep pond, if that is more.
    static constexpr T deepest_compression = T(0.2);  ///< However deep it is.
    static constexpr T offset_share = T(0.2);         ///< Of a lasting compression. Its lag damps sound.
    static constexpr T offset_rate = 10;              ///< 1/s, at which the offset nears that share.
    static constexpr T offset_release = 1;            ///< 1/s, the fastest that it falls.

    // Viscosity. A pass has a strength: the share of a pair's parting speed that it takes, over the pair's gain.
    static constexpr T least_viscosity = T(0.0625);  ///< The strength in a substep, without which nothing would rest.
    static constexpr T strongest_pass = T(0.8);      ///< That is stable.
    static constexpr T diffusivity = T(0.075);       ///< The viscosity that a strength of 1 gives, times the substep.
    static constexpr T film_drag = 4;                ///< 1/s, of a bank on a film, which would else slide for ever.
    static constexpr T hull_drag = 1;                ///< 1/s, of a body on the row next to it.

    // Surface tension. The pull is (q - core) (1 - q)^2.
    static constexpr T cohesion_core = T(0.4);
    static constexpr T cohesion = T(31.6);  ///< Its scale over the tension, from the work of parting two halves.

    // Layering
    static constexpr T adjacent = T(1.35);    ///< Within which two may trade places.
    static constexpr T least_rise = T(0.35);  ///< That the light one must gain.

    // Neighbors and ponds
    static constexpr T pair_margin = T(0.1);        ///< Beyond the radius, within which a pair is listed.
    static constexpr int listed_substeps = 8;       ///< For which the lists serve.
    static constexpr unsigned most_neighbors = 96;  ///< Five times those at rest.
    static constexpr T tile = 8;                    ///< The side of the squares that ponds are made of.
    static constexpr int district = 64;             ///< In tiles. Ponds this near are simulated together.
    static constexpr T tremor = 5;                  ///< In sleep speeds, the fastest particle of a still pond.

    // Banks
    static constexpr T bank_range = T(1.513);           ///< Within which an edge adds density.
    static constexpr T bank_density = T(0.68);          ///< That a long one adds at no distance. It sets the drafts.
    static constexpr T resting_bank_density = T(0.26);  ///< To the row that lies on it.
    static constexpr T heft = T(0.25);  ///< Of the mass of the row on it, what a body needs in order to add all that.
    static constexpr T least_distance = T(0.05);   ///< Any that is less counts as this.
    static constexpr T clearance = T(0.2);         ///< That a particle is kept from every edge.
    static constexpr T contact_distance = T(0.3);  ///< At which a body stops it.
    static constexpr T row_distance = T(0.8);      ///< Likewise, if the body adds no density.
    static constexpr T buoyant_radius = T(0.8);    ///< That a light strand needs in order to rise.
    static constexpr T contact_margin = T(0.1);    ///< Within which it gets a contact.
    static constexpr T leeway = T(0.4);   ///< By which a still particle or edge may move before it is listed anew.
    static constexpr T haste = T(1.5);    ///< The multiple of its travel that a moving one gets on top.
    static constexpr T escape_speed = 2;  ///< m/s, at which a particle leaves a solid that it is in.

    // Seepage
    static constexpr T widest_gap = T(2.5);    ///< That needs it.
    static constexpr T wetted_range = T(0.7);  ///< Of a particle in a gap.
    static constexpr T prying = T(1.5);        ///< Times the pressure, which is known only roughly.
    static constexpr T prying_speed = T(0.5);  ///< m/s, the fastest that it opens a gap.
};

/// What the liquids of a world have in common.
template <Scalar T>
struct LiquidScale {
    T spacing = 0;  ///< m.
    T mass = 0;     ///< kg, of the lightest particle.
    T substep = 0;  ///< s, the longest that is stable.
    int substeps = 0;
    bool is_viscous = false;  ///< Whether any of them is. Likewise the rest.
    bool is_cohesive = false;
    bool is_mixing = false;
    bool is_layered = false;   ///< Some two differ in density.
    bool is_filtered = false;  ///< Some two pass through each other.
};

/// The substep follows Froude's scaling, so that a depth in particles is squeezed alike at any spacing and density.
template <Scalar T>
LiquidScale<T> scale_of(const State<T>& state) {
    using Tune = LiquidTuning<T>;
    constexpr T rounding = T(0.01);
    const auto& kinds = state.liquids.kinds;
    LiquidScale<T> scale{.spacing = state.liquids.spacing()};
    T heaviest = 0;
    for (const LiquidId id : kinds.keys()) {
        const BasicLiquidDef<T>& def = kinds[id].def;
        scale.mass = heaviest > 0 ? lesser(scale.mass, kinds[id].particle_mass()) : kinds[id].particle_mass();
        heaviest = greater(heaviest, kinds[id].particle_mass());
        scale.is_viscous = scale.is_viscous || def.viscosity > 0;
        scale.is_cohesive = scale.is_cohesive || def.surface_tension > 0;
        scale.is_mixing = scale.is_mixing || def.mixing > 0;
        for (const LiquidId other : kinds.keys())
            scale.is_filtered = scale.is_filtered || (other != id && !collide(def.filter, kinds[other].def.filter));
    }
    scale.is_layered = scale.mass < heaviest;
    scale.substep =
        Tune::substep * square_root(scale.spacing / state.meters(Tune::usual_spacing) * (scale.mass / heaviest));
    scale.substeps = greater(count_up(state.settings.time_step / scale.substep - rounding, limits::substeps), 1);
    scale.substep = greater(scale.substep, state.settings.time_step / T(scale.substeps));
    return scale;
}

/// That causes pressure, in a liquid that has these bounds.
template <Scalar T>
T most_compression(const State<T>& state, const LiquidScale<T>& scale, const Box<T>& bounds) {
    using Tune = LiquidTuning<T>;
    const V2<T> size = bounds.upper - bounds.lower, gravity = state.settings.gravity;
    const T head = absolute(size.x * gravity.x) + absolute(size.y * gravity.y);
    const T at_bottom =
        head * Tune::least_gain * squared(Tune::substep) / (scale.spacing * state.meters(Tune::usual_spacing));
    return clamped(Tune::deep_headroom * at_bottom, Tune::most_compression, Tune::deepest_compression);
}

}  // namespace pliant::detail
