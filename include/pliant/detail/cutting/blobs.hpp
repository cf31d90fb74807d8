#pragma once

#include <cstddef>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/cutting/graft.hpp>
#include <pliant/detail/cutting/outlines.hpp>

// Splitting and merging blobs. Each result is the same blob at another size. It starts out in the room that the old
// ones took, so never in a wall, and rounds itself out from there. It also starts with just their area: a blob's
// filling is so stiff that a hundredth too little throws the pieces apart. The input has been checked.

namespace pliant::detail::cutting {

/// Whether all that it has lies on one soft ring.
template <Scalar T>
bool is_blob(const State<T>& state, const Body<T>& body) {
    const auto is_within = [&](LinkId link) {
        return state.links[link].ends[0].body == state.links[link].ends[1].body;
    };
    return !body.rigid && !body.prepared.pinned && body.ring_ends.size() == 1 &&
           body.ring_points.size() == body.masses.size() && body.prepared.rings.rest > 0 &&
           std::none_of(body.links.begin(), body.links.end(), is_within);
}

/// Measured from `origin`.
template <Scalar T>
Ring<T> outline_of(const Body<T>& body, V2<T> origin) {
    Ring<T> ring;
    for (const MassIndex mass : body.ring_points) ring.push_back((body.origin - origin) + body.masses.positions[mass]);
    return ring;
}

template <Scalar T>
MassIndex nearest_mass(const Body<T>& body, V2<T> point) {
    const std::vector<V2<T>>& x = body.masses.positions;
    point -= body.origin;
    const auto is_nearer = [&](V2<T> a, V2<T> b) { return length_squared(a - point) < length_squared(b - point); };
    return static_cast<MassIndex>(std::min_element(x.begin(), x.end(), is_nearer) - x.begin());
}

/// The area that it has at rest once it has finished growing.
template <Scalar T>
T final_area(const Body<T>& body) {
    const bool stays = body.morph.rest.empty() || body.morph.keeps_area;
    return stays ? body.prepared.rings.rest : area_within(body, body.morph.rest);
}

/// What a blob is to become.
template <Scalar T>
struct Casting {
    Ring<T> outline;   ///< In its frame, one point for each mass.
    T mass = 0;        ///< kg.
    T area = 0;        ///< m^2, at rest.
    T final_area = 0;  ///< m^2, likewise, once it has finished growing.
    WholeMotion<T> motion;
    T seconds = 0;  ///< Until it is round.
};

/// Lays a blob's masses on as many `points`, turned as little as may be.
template <Scalar T>
void lay_along(Body<T>& body, const Ring<T>& points) {
    const std::size_t count = body.masses.size();
    V2<T> fit{};
    for (std::size_t i = 0; i < count; ++i)
        fit += turned_back(points[i] - points[0], body.prepared.shape.offsets[body.ring_points[i]]);
    const T places = nearest_whole(angle_of(turned_back(body.rotation, fit)) / (2 * pi<T>)*T(static_cast<int>(count)));
    const int places_ahead = static_cast<int>(places) + static_cast<int>(count);
    const auto shift = static_cast<std::size_t>(places_ahead);
    for (std::size_t i = 0; i < count; ++i) body.masses.positions[body.ring_points[i]] = points[(i + shift) % count];
}

template <Scalar T>
void recast(State<T>& state, BodyId id, const Casting<T>& casting) {
    Body<T>& body = state.bodies[id];
    Masses<T>& masses = body.masses;
    const V2<T> last_move = casting.motion.velocity * state.settings.time_step;
    std::vector<V2<T>> round = body.morph.rest.empty() ? masses.rest : body.morph.rest;
    const T growth = square_root(casting.area / body.prepared.rings.rest);
    for (V2<T>& force : body.forces) force *= casting.mass / body.prepared.mass;
    set_mass(state, body, casting.mass);
    lay_along(body, casting.outline);
    track_angle(body, body.prepared.shape, T(0));
    body.previous_angle = body.angle;

    const V2<T> center = mean_of(body.prepared.shape, masses.positions.data());
    const V2<T> round_center = mean_of(body.prepared.shape, round.data());
    std::vector<V2<T>> rest(masses.size());
    for (std::size_t i = 0; i < masses.size(); ++i) {
        round[i] -= round_center;
        rest[i] = turned_back(masses.positions[i] - center, body.rotation);
        masses.previous[i] = masses.positions[i] - last_move;
        masses.velocities[i] =
            casting.motion.velocity + perp(masses.positions[i] - casting.motion.center) * casting.motion.spin;
    }
    if (area_within(body, rest) <= 0) rest = round;
    fit_area(body, rest, casting.area);
    fit_area(body, round, casting.final_area);
    set_rest_shape(state, id, rest, growth);
    mark_reshaped(state, id);
    const Morph<T> rounding{.rest = std::move(round),
                            .seconds = casting.seconds,
                            .growth = square_root(casting.final_area / casting.area),
                            .keeps_area = casting.final_area == casting.area};
    body.morph = rounding;
}

/// Moves the links of `from`, whose masses were at `points` of the world, to the nearest masses of `bodies`.
template <Scalar T>
void move_links(State<T>& state, BodyId from, const std::vector<V2<T>>& points, std::span<const BodyId> bodies) {
    move_link_ends(state, from, [&](MassIndex mass) {
        const BodyId host = nearest_body(state, bodies, points[mass]);
        return MassRef{host, nearest_mass(state.bodies[host], points[mass])};
    });
}

template <Scalar T>
std::vector<V2<T>> world_positions(const Body<T>& body) {
    std::vector<V2<T>> points = body.masses.positions;
    for (V2<T>& point : points) point += body.origin;
    return points;
}

inline std::vector<MassIndex> same_masses(std::size_t count) {
    std::vector<MassIndex> masses(count);
    std::iota(masses.begin(), masses.end(), 0U);
    return masses;
}

template <Scalar T>
void split_blob(State<T>& state, BodyId id, std::span<const Ring<T>> outlines) {
    // The slices push each other apart as they round out, and keep that speed.
    constexpr T rounding_time = T(0.6);  // s.
    const Dismounted<T> riders(state, id);
    Body<T> model = state.bodies[id];
    model.links.clear();
    model.sensors.clear();
    model.drives = {};
    model.leaf = {};
    std::vector<BodyId> ids{id};
    while (ids.size() < outlines.size()) ids.push_back(state.bodies.insert(model));

    const T share = 1 / T(static_cast<int>(ids.size()));
    for (std::size_t i = 0; i < ids.size(); ++i) {
        state.bodies[ids[i]].def.adhesion *= share;
        recast(state, ids[i],
               {outlines[i], model.prepared.mass * share, model.prepared.rings.rest * share, final_area(model) * share,
                whole_motion(model), rounding_time});
        state.edits.pieces.push_back({id, ids[i], same_masses(model.masses.size())});
    }
    move_links<T>(state, id, world_positions(model), ids);
    riders.remount(state, ids, state.edits);
    restore_momentum<T>(state, ids, momentum_of(model));
}

/// How two bodies move as one, in the frame of the first.
template <Scalar T>
WholeMotion<T> common_motion(const Body<T>& first, const Body<T>& second) {
    const WholeMotion<T> a = whole_motion(first);
    const WholeMotion<T> b = whole_motion(second);
    const T share = second.prepared.mass / (first.prepared.mass + second.prepared.mass);
    const V2<T> apart = (second.origin - first.origin) + (b.center - a.center);
    const T own = (1 - share) * a.gyration;
    const T other = share * b.gyration;
    const T gyration = own + other + share * (1 - share) * length_squared(apart);
    const T moment = own * a.spin + other * b.spin + share * (1 - share) * cross(apart, b.velocity - a.velocity);
    return {a.center + apart * share, lerp(a.velocity, b.velocity, share), moment / greater(gyration, tiny<T>),
            gyration};
}

/// `outline` is in the frame of `kept`.
template <Scalar T>
void merge_blobs(State<T>& state, BodyId kept, BodyId absorbed, const Ring<T>& outline) {
    constexpr T rounding_time = T(0.4);  // s.
    Body<T>& body = state.bodies[kept];
    const Body<T>& other = state.bodies[absorbed];
    for (const LinkId link : std::vector(other.links)) {
        if (state.links[link].ends[0].body == kept || state.links[link].ends[1].body == kept)
            break_link(state, link, state.edits);
    }
    for (const JointId joint : std::vector(other.joints)) {
        if (state.joints[joint].anchors[1 - state.joints[joint].end_at(absorbed)].body != kept) continue;
        state.edits.broken_joints.push_back(as_broken(state, joint));
        remove_joint(state, joint);
    }
    const std::array riders{Dismounted<T>(state, kept), Dismounted<T>(state, absorbed)};
    const std::vector<V2<T>> points = world_positions(body);
    const V2<T> momentum = momentum_of(body) + momentum_of(other);
    body.def.adhesion = lesser(body.def.adhesion + other.def.adhesion, T(ScalarLimits<T>::strength));
    recast(state, kept,
           {outline, body.prepared.mass + other.prepared.mass, body.prepared.rings.rest + other.prepared.rings.rest,
            final_area(body) + final_area(other), common_motion(body, other), rounding_time});

    const std::span<const BodyId> ids(&kept, 1);
    move_links(state, kept, points, ids);
    move_links(state, absorbed, world_positions(other), ids);
    for (const Dismounted<T>& each : riders) each.remount(state, ids, state.edits);
    restore_momentum(state, ids, momentum);
    state.edits.pieces.push_back({kept, kept, same_masses(body.masses.size())});
    Piece& piece = state.edits.pieces.emplace_back(Piece{absorbed, kept, {}});
    for (const V2<T> point : world_positions(body)) piece.masses.push_back(nearest_mass(other, point));
    remove_body(state, absorbed);
}

}  // namespace pliant::detail::cutting
