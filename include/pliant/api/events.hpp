#pragma once

#include <array>
#include <compare>
#include <cstdint>
#include <vector>

#include <pliant/api/ids.hpp>
#include <pliant/api/vec2.hpp>

// An id in an event may be stale by the time that it is read.

namespace pliant {

/// A body together with another body or a collider. Of `other` and `collider`, one is null.
struct Pairing {
    BodyId body{};
    BodyId other{};
    ColliderId collider{};

    friend constexpr auto operator<=>(const Pairing&, const Pairing&) = default;
};

/// A hit, at the place where it was hardest.
template <Scalar T>
struct BasicImpact {
    Pairing between{};
    BasicVec2<T> point{};   ///< m.
    BasicVec2<T> normal{};  ///< Into `between.body`.
    T speed = 0;            ///< m/s, of the fastest point's approach along the normal.
};

/// A link that was pulled or pushed past its limit, and is gone.
template <Scalar T>
struct BasicBrokenLink {
    LinkId link{};
    std::array<MassRef, 2> ends{};
    T force = 0;             ///< N, positive if it was pulled.
    std::uint64_t user = 0;  ///< The link's.
};

/// A joint that was pulled past its limit or cut loose, and is gone.
template <Scalar T>
struct BasicBrokenJoint {
    JointId joint{};
    std::array<BodyId, 2> bodies{};  ///< A null id stands for the world.
    BasicVec2<T> force{};            ///< N on the second body, in its last step.
    std::uint64_t user = 0;          ///< The joint's.
};

/// What became of a body that was cut, torn, erased, split or merged: one of these for each body that holds some of it.
struct Piece {
    BodyId from{};                    ///< The body as it was.
    BodyId to{};                      ///< The heaviest piece keeps the old id. Null if nothing is left.
    std::vector<MassIndex> masses{};  ///< For each mass of `to`, the mass of `from` that it was, or lies nearest to.

    friend bool operator==(const Piece&, const Piece&) = default;
};

/// What happened, each list in the order of time.
template <Scalar T>
struct BasicEvents {
    std::vector<Pairing> touches_begun;   ///< For bodies that have `reports_touches`.
    std::vector<Pairing> touches_ended;   ///< Likewise. Also when one of the two is removed or disabled.
    std::vector<BasicImpact<T>> impacts;  ///< Likewise. One for each hit, however many steps it lasts.
    std::vector<Pairing> sensors_entered;
    std::vector<Pairing> sensors_exited;  ///< Also when one of the two is removed or disabled.
    std::vector<BasicBrokenLink<T>> broken_links;
    std::vector<BasicBrokenJoint<T>> broken_joints;
    std::vector<BodyId> left_bounds;  ///< Once each time that all of a body is outside the world's `bounds`.
    std::vector<Piece> pieces;        ///< Of tears, and of the edits that were made since the events before.
};

using Impact = BasicImpact<float>;
using BrokenLink = BasicBrokenLink<float>;
using BrokenJoint = BasicBrokenJoint<float>;
using Events = BasicEvents<float>;

}  // namespace pliant
