#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include <pliant/api/definitions.hpp>
#include <pliant/detail/base/box_tree.hpp>
#include <pliant/detail/base/geometry/strokes.hpp>
#include <pliant/detail/base/slot_map.hpp>
#include <pliant/detail/elements/bands.hpp>
#include <pliant/detail/elements/effective_mass.hpp>
#include <pliant/detail/elements/gas.hpp>
#include <pliant/detail/elements/hoop.hpp>
#include <pliant/detail/elements/solid_wear.hpp>
#include <pliant/detail/elements/wear.hpp>
#include <pliant/detail/state/tuning.hpp>

namespace pliant::detail {

/// One entry in each array for each mass. Positions are relative to the body's origin.
template <Scalar T>
struct Masses {
    std::vector<V2<T>> positions;
    std::vector<V2<T>> previous;  ///< Before the last step, for drawing between steps.
    std::vector<V2<T>> velocities;
    std::vector<V2<T>> rest;  ///< The rest shape, at angle 0.
    std::vector<V2<T>> home;  ///< Where it was in its blueprint. Nothing changes this, so art is laid out by it.
    std::vector<T> mass;
    std::vector<T> inverse_mass;  ///< 0 if pinned.
    std::vector<T> radius;

    [[nodiscard]] std::size_t size() const { return mass.size(); }

    template <class Action>
    void for_each_array(Action action) {
        for (auto* array : {&positions, &previous, &velocities, &rest, &home}) action(*array);
        for (auto* array : {&mass, &inverse_mass, &radius}) action(*array);
    }
};

/// A mass that collides with other bodies. Off the rings it is its own neighbor.
struct SurfacePoint {
    MassIndex at, before, after;
};

/// `before` and `after` continue the ring, if it is on one.
struct SurfaceEdge {
    MassIndex before, a, b, after;
    Sides sides;
};

/// Eight of a surface's edges, for culling.
template <Scalar T>
struct EdgeBatch {
    Slots<2> ends{};
    PerLane<T> thickness{};  ///< m.
};

/// What other things collide with.
template <Scalar T>
struct Surface {
    std::vector<SurfacePoint> points;
    std::vector<MassIndex> enclosed;  ///< The other masses. Only colliders stop these.
    std::vector<SurfaceEdge> edges;   ///< Those of the rings come first.
    std::size_t ring_edges = 0;
    std::vector<Slots<1>> point_batches;  ///< The points, and then the enclosed masses.
    std::vector<EdgeBatch<T>> edge_batches;
    std::vector<T> thickness;  ///< m, of each mass: its radius, or else the skin.
    T skin = 0;                ///< m, the clearance that a bare mass keeps around it.
    T thickest = 0;            ///< m.
    T edge_length = 0;         ///< m, the mean at rest.
    bool can_fold = false;     ///< Whether it needs to collide with itself.
    bool is_in_order = false;  ///< Its masses are just those of its outline, in that order.
    T area = 0;                ///< m^2 at rest, within its rings and radii.
    T size = 0;                ///< m, about the body's width.

    /// Strands follow the rings' edges, and come before those of lone masses.
    [[nodiscard]] bool has_strands() const {
        return edges.size() > ring_edges && edges[ring_edges].a != edges[ring_edges].b;
    }

    /// Point `i`, or past those an enclosed mass.
    [[nodiscard]] SurfacePoint point_or_enclosed(std::size_t i) const {
        if (i < points.size()) return points[i];
        const MassIndex mass = enclosed[i - points.size()];
        return {mass, mass, mass};
    }
};

/// What it takes to keep a body stable.
template <Scalar T>
struct Pace {
    T substep_rate = 0;         ///< 1/s, of the substeps that are stable with its true inertia, however it is deformed.
    T unstrained_rate = 0;      ///< 1/s, likewise near its rest shape.
    T slowing = 1;              ///< The factor by which scaled inertia may slow its vibrations at rest.
    T rebound = 0;              ///< The restitution that its own springiness would give, if that is above 1.
    int substeps = 1;           ///< The fewest that it needs without its matrix.
    int least_substeps = 1;     ///< With it.
    int strained_substeps = 0;  ///< If its scaled inertia could be seen: those that it needs when squashed hard.
    std::optional<int> band{};  ///< In masses, of its matrix, if it has one.
};

/// All that is derived from a body's records and the world's settings, and rebuilt when either changes.
template <Scalar T>
struct Prepared {
    Batches<Stretch, T> springs;
    Batches<Triangle, T> triangles;
    Batches<Bend, T> bends;
    Bands<T> bands;
    Batches<Stretch, T> banded;      ///< The springs of `bands`, for all but their forces. They are not in `springs`.
    std::vector<HoopBatch<T>> hoop;  ///< If not empty, it has all the forces of the springs, rings and shape.
    Wear<T> spring_wear;             ///< Empty unless it can dent or tear.
    Wear<T> triangle_wear;
    std::vector<std::uint32_t> lane_of_spring;  ///< By slot, in `springs`. Empty unless a spring has been set.
    std::vector<SolidWear<T>> solid_wear;
    Solid<T> solid;
    RingArea<T> rings;
    Gas<T> gas;
    RestShape<T> shape;
    Surface<T> surface;
    T mass = 0;           ///< kg.
    T inertia = 0;        ///< kg m^2, of the rest shape.
    T drag = 0;           ///< 1/s, its own and the world's.
    T squash_energy = 0;  ///< J, that a squash would store over the square of its strain. 0 without an outline.
    Pace<T> pace;
    std::uint64_t fingerprint = 0;  ///< Equal in bodies for which all of this is, while no step changes it. Or else 0.
    EffectiveMass<T> effective_mass;
    bool is_damped = false;
    bool pinned = false;  ///< Whether any mass is.

    [[nodiscard]] bool wears() const { return spring_wear.count + triangle_wear.count + solid_wear.size() > 0; }

    /// These depend on the body's past. The rest follows from its records.
    void hash_into(auto& hasher) const { hasher(pace, drag, squash_energy, effective_mass.pose); }

    /// The list of element kinds. Calls `visit(kind)` for each that the body has. A kind offers `acts`, `add_forces`,
    /// `stored_energy` and `linearize`; and `relax`, if XPBD is to project it.
    template <class Visit>
    void for_each_kind(Visit visit) const {
        const auto each = [&](const auto&... kinds) { ((kinds.acts() ? visit(kinds) : void()), ...); };
        each(gas, rings, solid, bends, triangles, springs, banded);
    }
};

/// J.
template <Scalar T>
T stored_energy(const Prepared<T>& parts, const V2<T>* x) {
    T sum = parts.shape.stiffness > 0 ? stored_energy(parts.shape, x) * parts.mass : T(0);
    parts.for_each_kind([&](const auto& kind) { sum += stored_energy(kind, x); });
    return sum;
}

/// All but its shape matching.
template <Scalar T>
void linearize(const Prepared<T>& parts, const V2<T>* x, bool is_exact, Linearization<T>& out) {
    out.slopes.clear();
    out.terms.clear();
    out.is_exact = is_exact;
    parts.for_each_kind([&](const auto& kind) { linearize(kind, x, out); });
}

/// What a body carries from one step to the next, besides its masses.
template <Scalar T>
struct History {
    T still_time = 0;       ///< s since it last moved.
    V2<T> shift{};          ///< m, by which its center has crept in that time.
    T turn = 0;             ///< m, by which its rim has.
    T stuck_time = 0;       ///< s for which something has been inside it, or it inside something.
    T rolling_hold = 0;     ///< N m s in each step, that keeps it from rolling down a slope.
    T stray_angle = 0;      ///< rad, by which it has turned though it is locked.
    T crossed_time = 0;     ///< s for which its rings have been known to cross.
    T unchecked_time = 0;   ///< s since that was looked into.
    T respite = 0;          ///< s for which it can't tear.
    T depth = 0;            ///< m, the deepest that was in the last step.
    T rest_time = 0;        ///< s for which it has lain calmly between two things or more.
    T inertia_scale = 1;    ///< How many times its true inertia its deformation has.
    T hardening = 1;        ///< How many times its stiffness it has.
    T squeeze = 0;          ///< J, as in `SolverBody`.
    T onset_energy = 0;     ///< J, that it stores without being squeezed. It hardens only past that.
    bool suspect = true;    ///< It was just placed, and may overlap anything.
    bool outside = false;   ///< The world's bounds.
    bool strayed = false;   ///< It left its reach, and may have run far into a body that it was not paired with.
    bool mending = false;   ///< It has dents that are fading.
    bool implicit = false;  ///< It used its matrix in the last step.
    bool afloat = false;    ///< It was trapped in another body, and is rising through all others.
    bool knotted = false;   ///< Other bodies have pressed it flat or inside out, and let it go for a step.

    [[nodiscard]] bool is_let_go() const { return knotted || afloat; }
};

/// What a body is steered toward during the next step.
template <Scalar T>
struct Drives {
    V2<T> velocity{};
    V2<T> along{};  ///< Of length 1, or zero for every direction.
    T max_force = 0;
    T spin = 0;
    std::optional<T> angle{};  ///< Replaces the spin.
    T max_torque = 0;
};

/// A change of the rest shape that is under way.
template <Scalar T>
struct Morph {
    std::vector<V2<T>> rest{};    ///< To be reached; empty if there is no change.
    std::vector<V2<T>> change{};  ///< Of each mass's place about the center, in the step under way; or empty.
    T seconds = 0;                ///< That are left.
    T growth = 1;                 ///< The factor of size that is left.
    bool is_shared = false;       ///< Its joints and its links to other bodies grow too.
    bool keeps_area = false;      ///< All the way, and not only at the end.
};

/// A spring, or a side of a solid's triangle, that was pulled past what it bears.
template <Scalar T>
struct Overload {
    T load = 0;                 ///< As a multiple of that.
    std::uint32_t slot = none;  ///< Of the spring.
    std::array<MassIndex, 2> masses{};
};

template <Scalar T>
struct Body {
    V2<T> origin{};  ///< Follows the body, so that its positions keep their digits far from the world's origin.
    Masses<T> masses{};
    std::vector<V2<T>> forces{};  ///< N on each mass during the next step; empty if there are none.
    T torque = 0;                 ///< N m during the next step, on a rigid body.
    Drives<T> drives{};
    Morph<T> morph{};
    std::vector<Overload<T>> overloads{};  ///< Empty between steps.
    Prepared<T> prepared{};

    SlotMap<SpringId, Record<Stretch, T>> springs{};
    std::vector<Record<Bend, T>> bends{};
    std::vector<Record<Triangle, T>> triangles{};
    std::vector<MassIndex> ring_points{};  ///< The outline counter-clockwise, then each hole clockwise.
    std::vector<std::size_t> ring_ends{};  ///< Where each ring ends in `ring_points`.
    std::vector<LinkId> links{};           ///< All that have an end here.
    std::vector<JointId> joints{};
    std::vector<GrabId> grabs{};
    std::vector<ColliderId> sensors{};  ///< That ride on it.
    std::vector<T> strongest{};         ///< N/m by spring slot, that the batches allow for. Empty until one is set.

    T area_stiffness = 0;
    T shape_stiffness = 0;
    T wobble_damping = 0;
    T frequency = 0;
    std::optional<BasicMaterial<T>> material{};      ///< The last that it was given while running.
    std::optional<BasicElasticity<T>> elasticity{};  ///< Makes a solid of its triangles.
    T solid_lag = 0;
    T pressure = 0;         ///< Pa, of its gas at the rest area.
    T least_size = 0;       ///< m. A crumb collides as if it were this wide, so that it costs no substeps.
    BasicBodyDef<T> def{};  ///< Its position, angle, velocity and spin are those that it began with.
    bool rigid = false;

    T angle = 0;           ///< rad, of the best fit, counted on through whole turns.
    V2<T> rotation{1, 0};  ///< Its cosine and sine, which keep their digits when the angle has grown large.
    V2<T> scale{1, 1};     ///< Of its rest shape against its blueprint. x is negative if it is mirrored.
    T previous_angle = 0;  ///< rad, before the last step.
    T spin = 0;            ///< rad/s. Kept for rigid bodies only: a ball's one mass can't show it.
    History<T> history{};
    Box<T> reach{};  ///< In the world: all that it may touch during the step.
    Leaf leaf{};
    std::uint32_t revision = 0;  ///< Counts the changes to which masses it has.
    bool is_edged = false;       ///< Which tree `leaf` is in.
    bool is_walked = false;      ///< Listed by the `AssemblyWalk` under way.
    bool stale = true;           ///< `prepared` is out of date.
    bool asleep = false;
    bool frozen = false;
    bool disabled = false;

    /// Whether it takes no part in anything.
    [[nodiscard]] bool is_out() const { return frozen || disabled; }
    [[nodiscard]] bool can_turn() const { return !prepared.pinned && !def.locked_rotation; }
    [[nodiscard]] bool is_tied() const { return !links.empty() || !joints.empty(); }
};

/// A copy for a reader, since the prepared one may be stale and has scratch memory. The body has an elasticity.
template <Scalar T>
Solid<T> solid_of(const Body<T>& body) {
    Solid<T> solid;
    make_solid(body.triangles, body.masses.rest, *body.elasticity, T(0), solid);
    return solid;
}

/// Of its springs and triangles, as a share of their size.
template <Scalar T>
T deepest_dent(const Body<T>& body) {
    T deepest = 0;
    const auto note = [&](const auto& record) {
        if (record.dent != 0)
            deepest = greater(deepest, absolute(record.dent) / greater(absolute(record.rest), absolute(record.dent)));
    };
    for (const SpringId id : body.springs.keys()) note(body.springs[id]);
    for (const Record<Triangle, T>& triangle : body.triangles) note(triangle);
    return deepest;
}

/// A mesh's pull toward its rest shape would take the dents out again.
template <Scalar T>
void relax_shape(Body<T>& body, T deepest) {
    if (!body.triangles.empty() && !body.rigid)
        body.prepared.shape.stiffness = body.shape_stiffness * greater(1 - deepest / Tuning<T>::forgetful_dent, T(0));
}

/// Whether nothing but springs along its rings, and perhaps gas, gives it a shape.
template <Scalar T>
bool is_all_skin(const Body<T>& body) {
    return !body.rigid && body.area_stiffness == 0 && body.shape_stiffness == 0 && body.triangles.empty() &&
           body.bends.empty() && body.springs.size() <= body.ring_points.size();
}

template <Scalar T>
bool is_jelly(const Body<T>& body) {
    const Pace<T>& pace = body.prepared.pace;
    return !body.rigid && !body.ring_ends.empty() && body.prepared.is_damped &&
           (pace.slowing <= 1 || pace.strained_substeps > 0 || body.pressure > 0);
}

/// Jelly, or a skin around gas, takes energy from what rolls, in a dent that is finer than its mesh. A stiff box has no
/// such dent, and would be held on its corner.
template <Scalar T>
T usual_rolling_resistance(bool has_jelly) {
    return has_jelly ? Tuning<T>::rolling_resistance : T(0);
}

/// Whether it has no shape to return to.
template <Scalar T>
bool is_limp(const Body<T>& body) {
    return is_all_skin(body) && body.pressure == 0;
}

/// Calls `action(point)` for each point of each ring.
template <Scalar T, class Action>
void for_each_ring_point(const Body<T>& body, Action action) {
    std::size_t begin = 0;
    for (const std::size_t end : body.ring_ends) {
        for (std::size_t i = begin; i < end; ++i) {
            action(SurfacePoint{body.ring_points[i], body.ring_points[(i == begin ? end : i) - 1],
                                body.ring_points[i + 1 == end ? begin : i + 1]});
        }
        begin = end;
    }
}

/// m^2 within the rings, if the masses are at `points`.
template <Scalar T>
T area_within(const Body<T>& body, const std::vector<V2<T>>& points) {
    T area = 0;
    for_each_ring_point(body, [&](SurfacePoint point) {
        area += cross(points[point.at] - points[0], points[point.after] - points[0]) / 2;
    });
    return area;
}

}  // namespace pliant::detail
