#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/collision/hinges.hpp>

// Finds the colliders that a body is in, and its way out of them.

namespace pliant::detail {

/// The colliders in a body's reach, to be compared with it one by one.
template <Scalar T>
class NearColliders {
public:
    FigurePair<T> figures;  ///< The body, and the collider that is being visited.

    /// False if there are none.
    bool gather(const State<T>& state, BodyId id) {
        const Body<T>& body = state.bodies[id];
        id_ = id;
        parts_.clear();
        state.collider_tree.query(body.reach, [&](ColliderPart part) {
            if (collide(body.def.filter, state.colliders[part.collider].def.filter)) parts_.push_back(part);
        });
        if (parts_.empty()) return false;
        sort(parts_);
        figures.own.trace(body, body.origin, Tuning<T>::rounding * body.prepared.surface.skin);
        return true;
    }

    /// Calls `visit(key, collider)` for each that is one-way, or for each that is not.
    template <class Visit>
    void for_each(const State<T>& state, bool one_way, Visit visit) {
        for (std::size_t begin = 0, end = 0; begin < parts_.size(); begin = end) {
            const std::uint32_t slot = parts_[begin].collider;
            while (end < parts_.size() && parts_[end].collider == slot) ++end;
            const Collider<T>& collider = state.colliders[slot];
            if (collider.is_one_way() != one_way) continue;
            figures.other.trace(collider, std::span(parts_).subspan(begin, end - begin), state.bodies[id_].origin);
            visit(Pairing{id_, {}, state.colliders.key_at(slot)}, collider);
        }
    }

private:
    BodyId id_{};
    std::vector<ColliderPart> parts_;
};

/// A body that was placed into a one-way collider, and is more in front than behind, comes out in front.
template <Scalar T>
void find_platform_overlaps(const State<T>& state, T skin, NearColliders<T>& nearby, std::vector<Overlap<T>>& found) {
    FigurePair<T>& figures = nearby.figures;
    nearby.for_each(state, true, [&](const Pairing& key, const Collider<T>& collider) {
        if (find_entry(state.passages, key)) return;
        const V2<T> way = collider.solid_side();
        const V2<T> center = figures.own.center;
        const bool is_in_front = !figures.other.encloses(center) && dot(figures.other.nearest_edge(center), way) < 0;
        if (is_in_front && figures.compare(skin, find_entry(state.overlaps, key) != nullptr).overlapping)
            found.push_back({key, way});
    });
}

/// A body leaves all the solid colliders that it is in by one way, so that the faces between them cancel out.
template <Scalar T>
void find_solid_overlaps(const State<T>& state, T skin, NearColliders<T>& nearby, std::vector<Overlap<T>>& found) {
    FigurePair<T>& figures = nearby.figures;
    const std::size_t first = found.size();
    Meeting<T> all;
    V2<T> earlier{};
    bool is_buried = false;
    nearby.for_each(state, false, [&](const Pairing& key, const Collider<T>&) {
        const Overlap<T>* before = find_entry(state.overlaps, key);
        // The neighbors of a tile that it is in must not wedge it there.
        const Meeting<T> meeting = figures.compare(skin, !entries_of(state.overlaps, key.body).empty());
        if (!meeting.overlapping) return;
        found.push_back({key, {}});
        all = {true, all.contained || meeting.contained, all.way + meeting.way, meeting.escape};
        is_buried = is_buried || figures.other.encloses(figures.own.edges[0].a);
        if (before) earlier = before->way_out;
    });
    if (!all.overlapping) return;

    V2<T> way = all.way;
    if (all.contained || length(way) <= skin) {
        // Wholly buried: it passes through all the solids around it, and the way up is the best guess among several.
        way = earlier != V2<T>{} ? earlier : all.escape;
        if (way == V2<T>{} || (found.size() > first + 1 && is_buried)) way = upward(state);
        nearby.for_each(state, false, [&](const Pairing& key, const Collider<T>& collider) {
            const auto is_same = [&](const Overlap<T>& overlap) { return overlap.key == key; };
            const auto begin = found.begin() + static_cast<std::ptrdiff_t>(first);
            if (is_buried && collider.path.filled && std::none_of(begin, found.end(), is_same))
                found.push_back({key, {}});
        });
    }
    for (std::size_t i = first; i < found.size(); ++i) found[i].way_out = normalized(way);
}

/// Of the overlaps that were `found` for a body with joints, holds those that it can't leave.
template <Scalar T>
void hold_overlaps(const State<T>& state, NearColliders<T>& nearby, std::span<Overlap<T>> found) {
    const auto judge = [&](const Pairing& key, const Collider<T>&) {
        const auto overlap =
            std::find_if(found.begin(), found.end(), [&](const Overlap<T>& each) { return each.key == key; });
        if (overlap == found.end()) return;
        const Body<T>& body = state.bodies[key.body];
        if (is_hinged_in(state, key.body, nearby.figures.other, body.origin)) return overlap->hold();
        if (!is_moored(state, body)) return;
        const Overlap<T>* before = find_entry(state.overlaps, key);
        const V2<T> place = body.origin + nearby.figures.own.center;
        overlap->mark = before ? before->mark : place;
        overlap->time = before ? before->time : T(0);
        if ((before && before->is_held()) || has_stalled(state, *overlap, place)) overlap->hold();
    };
    for (const bool one_way : {true, false}) nearby.for_each(state, one_way, judge);
}

}  // namespace pliant::detail
