#pragma once

#include <algorithm>
#include <cstddef>
#include <span>

#include <pliant/api/queries.hpp>
#include <pliant/detail/collision/proximity.hpp>
#include <pliant/detail/state/access.hpp>

// What the queries share. In a search, `wanted(box)` says whether a part of the world matters. It may grow stricter
// as answers are found, so what is near `start` is tried first.

namespace pliant::detail {

template <Scalar T>
bool is_seen(const State<T>& state, BodyId id, const QueryFilter& filter) {
    const Body<T>& body = state.bodies[id];
    return filter.bodies && id != filter.ignore && !body.is_out() && (body.def.filter.layers & filter.mask) != 0;
}

/// Calls `visit(id, trace)` for each body that may matter. The trace's frame is the body's origin.
template <Scalar T, class Wanted, class Visit>
void search_bodies(const State<T>& state, const QueryFilter& filter, V2<T> start, Wanted wanted, Visit visit) {
    if (!filter.bodies) return;
    const auto visit_slot = [&](const BodyLeaf& leaf) {
        const BodyId id = state.bodies.key_at(leaf.slot);
        const Body<T>& body = state.bodies[id];
        if (is_seen(state, id, filter) && wanted(body.reach)) visit(id, BodyTrace<T>{&body});
    };
    state.edged_bodies.search_from(start, wanted, visit_slot);
    state.bare_bodies.search_from(start, wanted, visit_slot);
}

/// Calls `visit(id, trace, edge)` for each edge of a collider that may matter, and with `none` for a filled one's
/// inside. The trace's frame is the collider's position.
template <Scalar T, class Wanted, class Visit>
void search_colliders(const State<T>& state, const QueryFilter& filter, V2<T> start, Wanted wanted, Visit visit) {
    const auto visit_piece = [&](ColliderPart piece) {
        const Collider<T>& collider = state.colliders[piece.collider];
        if ((collider.def.filter.layers & filter.mask) == 0 || is_carried_out(state, collider)) return;
        visit(state.colliders.key_at(piece.collider), trace_of(collider.path, Pose<T>{{}, collider.pose.rotation}),
              piece.edge);
    };
    if (filter.colliders) state.collider_tree.search_from(start, wanted, visit_piece);
    if (filter.sensors) state.sensor_tree.search_from(start, wanted, visit_piece);
}

/// Keeps the first few of the values that it is offered, in the order of `before` and without repeats.
template <class Value, class Before>
class Ranking {
public:
    Ranking(std::span<Value> room, Before before) : room_(room), before_(before) {}

    [[nodiscard]] std::span<Value> kept() const { return room_.first(size_); }
    [[nodiscard]] bool is_full() const { return size_ == room_.size(); }

    [[nodiscard]] bool would_keep(const Value& value) const {
        const std::size_t place = place_of(value);
        return place < size_ ? before_(value, room_[place]) : !is_full();
    }

    void offer(const Value& value) {
        if (!would_keep(value)) return;
        const std::size_t place = place_of(value);
        if (!is_full()) ++size_;
        const std::span<Value> later = kept().subspan(place);
        std::copy_backward(later.begin(), later.end() - 1, later.end());
        later.front() = value;
    }

private:
    [[nodiscard]] std::size_t place_of(const Value& value) const {
        const std::span<Value> values = kept();
        return static_cast<std::size_t>(std::lower_bound(values.begin(), values.end(), value, before_) -
                                        values.begin());
    }

    std::span<Value> room_;
    Before before_;
    std::size_t size_ = 0;
};

template <Scalar T>
Check& check_query_box(Check& check, const Box<T>& box) {
    constexpr const char* bad_corner = "query: the box's corners must be finite and in range";
    return check.bounded(box.lower, bad_corner)
        .bounded(box.upper, bad_corner)
        .that(box.lower.x <= box.upper.x && box.lower.y <= box.upper.y, ErrorCode::bad_shape,
              "query: the box's lower corner must not be past its upper corner");
}

}  // namespace pliant::detail
