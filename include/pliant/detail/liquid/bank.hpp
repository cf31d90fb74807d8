#pragma once

#include <array>
#include <optional>

#include <pliant/detail/liquid/tuning.hpp>

// What one edge does to one particle.

namespace pliant::detail {

/// A segment, as a frame of reference. Its x runs from `a` to `b`, and its y toward the front, which is on the right.
template <Scalar T>
struct EdgeFrame {
    V2<T> a{}, b{};
    V2<T> along{1, 0};
    T length = 0;

    static EdgeFrame between(V2<T> a, V2<T> b) {
        return has_direction(b - a) ? EdgeFrame{a, b, normalized(b - a), pliant::length(b - a)} : EdgeFrame{a, b};
    }

    [[nodiscard]] V2<T> local(V2<T> point) const { return {dot(point - a, along), cross(point - a, along)}; }
    [[nodiscard]] V2<T> in_world(V2<T> vector) const { return along * vector.x - perp(along) * vector.y; }
    /// The nearest point of the segment to a local one.
    [[nodiscard]] V2<T> foot(V2<T> point) const { return {clamped(point.x, T(0), length), 0}; }
    [[nodiscard]] T share(V2<T> point) const { return foot(point).x / greater(length, tiny<T>); }
};

/// An edge of a collider or a body, as the liquid meets it.
template <Scalar T>
struct Bank {
    EdgeFrame<T> now{};   ///< As the substep begins.
    EdgeFrame<T> next{};  ///< As it ends.
    T radius = 0;         ///< m.
    T leeway = 0;         ///< m, by which it may move before the particles near it are listed anew.
    Filter filter{};
    bool is_one_sided = false;
    bool is_lone = false;  ///< No other edge joins it, so its round ends count.
    /// The share of a wall's density that it adds. Pressure on a light body would be unstable, so that is held by its
    /// contacts instead.
    T firmness = 1;

    /// m. Particles crowd against a bank that adds no density, so it keeps them farther off. Packed particles would
    /// also hold down something thin and light, so that is given more girth while it `is_immersed`.
    [[nodiscard]] T contact_distance(T spacing, bool is_immersed) const {
        using Tune = LiquidTuning<T>;
        const T girth = is_immersed ? greater(Tune::buoyant_radius * spacing - radius, T(0)) : T(0);
        return Tune::contact_distance * spacing * firmness + (Tune::row_distance * spacing + girth) * (1 - firmness);
    }

    /// m, of its point at `share` in the substep.
    [[nodiscard]] V2<T> path(T share) const { return lerp(next.a - now.a, next.b - now.b, share); }
    [[nodiscard]] bool faces(V2<T> local) const { return !is_one_sided || local.y > 0; }
};

/// The density that an edge adds to a particle, in the place of the liquid that would lie behind it.
template <Scalar T>
struct BankDensity {
    T value = 0;
    std::array<V2<T>, 2> by_ends{};  ///< 1/m, its gradients by their places.

    [[nodiscard]] V2<T> by_particle() const { return -(by_ends[0] + by_ends[1]); }
};

/// That of an endless wall at a distance in spacings, and its slope.
template <Scalar T>
V2<T> wall_density(T distance) {
    using Tune = LiquidTuning<T>;
    const T rest = greater(1 - distance / Tune::bank_range, T(0));
    return V2<T>{rest, -3 / Tune::bank_range} * (Tune::bank_density * rest * rest);
}

/// Of a disc or a capsule. A thin one hides less liquid than a wall does.
template <Scalar T>
BankDensity<T> round_density(const Bank<T>& bank, V2<T> local, T spacing) {
    const V2<T> away = local - bank.now.foot(local);
    const T distance = (length(away) - bank.radius) / spacing;
    if (distance < 0) return {};
    const T girth = bank.radius + bank.now.length;
    const V2<T> wall = wall_density(distance) * square_root(girth / (girth + spacing));
    const V2<T> gradient = bank.now.in_world(normalized(away)) * (wall.y / spacing);
    const T share = bank.now.share(local);
    return {wall.x, {gradient * (share - 1), gradient * -share}};
}

/// An edge has the share of a wall's density that it fills of the particle's view. The shares add up across seams and
/// corners, and the gradients are exact, so that a body that liquid pushes keeps both momenta.
template <Scalar T>
BankDensity<T> density_from(const Bank<T>& bank, V2<T> place, T spacing) {
    using Tune = LiquidTuning<T>;
    const V2<T> local = bank.now.local(place);
    const T range = Tune::bank_range * spacing + bank.radius;
    if (!bank.faces(local) || absolute(local.y) >= range) return {};
    if (bank.is_lone) return round_density(bank, local, spacing);

    const T d = greater(absolute(local.y), bank.radius + Tune::least_distance * spacing);
    const T chord_squared = squared(range) - squared(d);
    // The share of the view up to an end, with its slopes along the edge and away from it.
    const auto view_to = [&](T t) -> std::array<T, 3> {
        if (squared(t) >= chord_squared) return {t > 0 ? T(0.5) : T(-0.5), 0, 0};
        const T distance_squared = squared(t) + squared(d);
        const T factor = range / square_root(distance_squared * chord_squared);
        const T z = t * factor;
        const T slope = T(0.75) * (1 - z * z);
        return {z * (3 - z * z) / 4, slope * factor * squared(d) / distance_squared,
                slope * z * d * (1 / chord_squared - 1 / distance_squared)};
    };
    const auto first = view_to(-local.x), second = view_to(bank.now.length - local.x);
    const T share = second[0] - first[0];
    if (share <= 0) return {};

    const V2<T> wall = wall_density((d - bank.radius) / spacing);
    const T side = local.y < 0 ? T(-1) : T(1);
    const V2<T> by_place{wall.x * (first[1] - second[1]),
                         side * (wall.y / spacing * share + wall.x * (second[2] - first[2]))};
    const V2<T> by_b{wall.x * second[1], -cross(local, by_place) / bank.now.length};
    return {wall.x * share, {bank.now.in_world(-by_place - by_b), bank.now.in_world(by_b)}};
}

/// How a particle's path is to be changed.
template <Scalar T>
struct Deflection {
    V2<T> normal{};
    T depth = 0;  ///< m, by which its end is to move along the normal.
    T share = 0;  ///< Where on the edge.
};

/// Keeps a path from crossing an edge, or from ending within `clearance` of it. Both are seen from the edge.
template <Scalar T>
std::optional<Deflection<T>> deflection(const Bank<T>& bank, V2<T> from, V2<T> to, T clearance) {
    constexpr T slack = T(0.99);  // What has been set down at the clearance must not be caught again, or by a seam.
    const EdgeFrame<T>& edge = bank.next;
    V2<T> before = bank.now.local(from);
    const V2<T> after = edge.local(to);
    const T least = bank.radius + clearance;
    if (!bank.faces(before) || lesser(before.y, after.y) >= least || greater(before.y, after.y) <= -least) return {};
    if (bank.now.length > 0) before.x += (edge.length - bank.now.length) * bank.now.share(before);

    const auto push = [&](V2<T> normal, V2<T> foot) {
        return Deflection<T>{edge.in_world(normal), least - dot(after - foot, normal), edge.share(foot)};
    };
    const V2<T> across{0, before.y < 0 ? T(-1) : T(1)};
    if (after.y * across.y <= 0 && before.y != after.y && edge.length > 0) {
        const T meets = before.x + (after.x - before.x) * before.y / (before.y - after.y);
        const T overlap = clearance * (1 - slack);
        if (meets >= -overlap && meets <= edge.length + overlap) return push(across, edge.foot(after));
    }

    const V2<T> start = before - edge.foot(before), end = after - edge.foot(after);
    if (length_squared(start) < squared(bank.radius) && bank.is_lone) return {};  // It is on its way out.
    const T graze = squared(bank.radius + clearance * slack);
    if (length_squared(end) < graze && dot(start, end) > 0) return push(normalized(end), edge.foot(after));
    for (const V2<T> tip : {V2<T>{}, V2<T>{edge.length, 0}}) {
        const T nearest = length_squared(offset_from_segment(tip, before, after));
        if (nearest < lesser(graze, length_squared(start) * slack)) return push(normalized(start), edge.foot(before));
    }
    return {};
}

}  // namespace pliant::detail
