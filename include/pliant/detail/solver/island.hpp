#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <pliant/detail/base/simd/prefetch.hpp>
#include <pliant/detail/base/team.hpp>
#include <pliant/detail/collision/walls.hpp>
#include <pliant/detail/solver/regions.hpp>
#include <pliant/detail/state/state.hpp>

// An island is a group of bodies that may affect each other during one step. It is simulated on flat copies of their
// arrays, so that contacts and links address any mass by one index, and a failed body is simply not copied back.

namespace pliant::detail {

/// All that contacts, links and joints can move: the masses, and then two nodes for each body as a whole. The first of
/// those is its center, and the x of the second is its angle. A point's velocity is the sum of what both kinds give it.
template <Scalar T>
struct Nodes {
    std::vector<V2<T>> x;     ///< m, as the substep begins, from its body's origin.
    std::vector<V2<T>> v;     ///< m/s.
    std::vector<V2<T>> move;  ///< m, in the last substep; or in this one, once it is solved.
    std::vector<V2<T>> path;  ///< m, of a mass whose body also moves by its center: all of its motion.
    std::vector<V2<T>> lag;   ///< m/s, by which an integrator's final velocity differs from the one that it moved at.
    std::vector<T> inverse_mass;
    std::uint32_t used = 0;  ///< The arrays only grow, so they may be longer.

    /// Returns the first of `count` new nodes, with any contents.
    std::uint32_t add(std::uint32_t count) {
        used += count;
        if (used > inverse_mass.size()) {
            for (auto* array : {&x, &v, &move, &path, &lag}) array->resize(used + used / 2 + spare);
            inverse_mass.resize(x.size());
        }
        return used - count;
    }

    /// Makes a node that stands still, and that nothing can push.
    void clear(std::uint32_t node) {
        v[node] = move[node] = lag[node] = {};
        inverse_mass[node] = 0;
    }
};

/// A body while its island runs. How an impulse changes its velocities is its response:
///
/// - A soft body answers with its masses alone.
/// - A rigid body answers with its center and angle alone.
/// - A body with an `inertia_scale` s above 1 answers with both: 1 / s of its masses' inverse masses, and the rest as a
///   rigid body. It keeps its true inertia as a whole, and is s times as slow to deform.
/// - A body that `is_implicit` answers in one of those ways at first, and its matrix then spreads that over its masses.
template <Scalar T>
struct alignas(cache_line) SolverBody {
    // What each pair reads in each substep comes first, in one cache line.
    Box<T> sweep{};            ///< Holds the paths of all its masses.
    Box<T> bounds{};           ///< Holds their places, if it `is_located`.
    std::uint32_t first = 0;   ///< Its first node.
    std::uint32_t count = 0;   ///< Of masses.
    std::uint32_t center = 0;  ///< The node of its center. That of its angle follows.
    bool is_rigid = false;
    bool is_whole = false;     ///< Its center and angle carry its rigid motion, and its masses only the rest.
    bool is_scaled = false;    ///< Its inertia scale is above 1.
    bool is_implicit = false;  ///< It uses its matrix.
    bool is_springy = false;   ///< It has nothing but an outline on springs, so its contacts hardly compete.
    bool is_located = false;   ///< Its bounds, and a rigid body's masses, are up to date.
    bool is_changed = false;   ///< Its contacts must be found again.
    bool is_swept = false;     ///< The loop's later sweeps may move its masses.
    bool is_broken = false;    ///< Its numbers ran away. It takes no further part.
    bool is_morphing = false;
    bool is_tied = false;
    bool is_let_go = false;
    bool is_jelly = false;
    const Body<T>* model = nullptr;  ///< Has its masses, forces and prepared parts, but not its motion. See `Models`.

    Body<T>* body = nullptr;
    BodyId id{};
    std::uint32_t region = 0;

    // Copies from the body, which is seldom in the cache.
    std::uint32_t revision = 0;
    V2<T> origin{};
    V2<T> rotation{};  ///< As the step began.
    V2<T> field{};     ///< m/s^2, from gravity and wind.
    T friction = 0;
    T restitution = 0;
    T hardest_hit = 0;  ///< m/s. See the function of that name.
    std::optional<T> rolling_resistance{};
    T last_depth = 0;  ///< m, in the step before.

    T radius = 0;       ///< m, from a rigid body's center to its farthest mass.
    T growth = 0;       ///< m, the most that a morph moves one of those in a substep.
    T inertia = 0;      ///< kg m^2, as it is shaped now, if it `is_whole`.
    T added_mass = 0;   ///< kg, of the water of pools that moves with it.
    T energy = 0;       ///< J, elastic and without hardening, when that was last measured.
    T unmeasured = 0;   ///< m, by which it may have deformed since.
    T squeeze = 0;      ///< J: the forces on its masses in the last substep, times their arms. Positive inward.
    T inward_push = 0;  ///< So far in this substep, if it `is_implicit`. See the function of that name.

    V2<T> drift{};                  ///< m/s at which it is carried out of an overlap, on top of its velocity.
    T depth = 0;                    ///< m, the deepest that it is into something, or something into it.
    T change_to_come = 0;           ///< The share of this step's morph that is left after this substep.
    T jolt = 0;                     ///< m/s, the fastest that it ends the step moving against something that pushed it.
    SolverBody* support = nullptr;  ///< The thing that pushed it hardest; null for the colliders.
    T support_load = 0;             ///< N s, of that push.
    V2<T> foot{};                   ///< m, where it was.
    V2<T> foot_normal{};
    T support_spin = 0;  ///< rad/s, of the collider there.
    T grip = 0;          ///< N, all its loads times its rolling resistance.
    int supports = 0;    ///< How many things pushed it in this step. The colliders count as one.

    [[nodiscard]] bool is_soft() const { return !is_rigid && count > 1 && !parts().pinned; }
    [[nodiscard]] bool has_moving_masses() const { return !is_rigid || growth > 0; }
    [[nodiscard]] std::uint32_t angle() const { return center + 1; }
    [[nodiscard]] const Prepared<T>& parts() const { return model->prepared; }
    [[nodiscard]] const Surface<T>& surface() const { return parts().surface; }
};

template <Scalar T>
struct Island {
    State<T>* state = nullptr;
    V2<T> up{};  ///< See `upward`.
    std::vector<SolverBody<T>> bodies;
    std::vector<std::uint32_t> place_of;  ///< By body slot; meaningful for this island's bodies only.
    Nodes<T> nodes;
    Regions<T> regions;  ///< The bodies are in their order.
    Team team;
    T mass = 0;                 ///< kg, of all its bodies.
    std::size_t particles = 0;  ///< Of its liquids.

    T h = 0;  ///< s, the length of a substep.
    int substeps = 0;
    int substep = 0;  ///< The one under way, from 0.
    /// The integrator doesn't move masses at their final velocities. Each substep then has two solves, each with half
    /// of every force: one for the motion, and one for the final velocities (RATTLE, Andersen 1983).
    bool lags = false;

    /// s, for which a force acts in one solve.
    [[nodiscard]] T solve_time() const { return lags ? h / 2 : h; }
    [[nodiscard]] Moment<T> now() const { return {T(substep) / T(substeps), T(1) / T(substeps)}; }

    SolverBody<T>& operator[](BodyId id) { return bodies[place_of[id.index]]; }

    std::span<SolverBody<T>> bodies_in(std::size_t region) {
        return {bodies.data() + regions.begin(region), bodies.data() + regions.end(region)};
    }

    /// Calls `action(body, member of the team)`, region by region on the island's threads. `look_ahead(next body)` may
    /// prefetch what that will need.
    template <class LookAhead, class Action>
    void for_each_body(LookAhead look_ahead, Action action) {
        team.share(regions.count(), 1, [&](std::size_t member, std::size_t first, std::size_t last) {
            for (std::size_t i = regions.begin(first), end = regions.end(last - 1); i < end; ++i) {
                if (i + 1 < end) look_ahead(bodies[i + 1]);
                action(bodies[i], member);
            }
        });
    }

    template <class Action>
    void for_each_body(Action action) {
        for_each_body([](const SolverBody<T>&) {}, action);
    }
};

}  // namespace pliant::detail
