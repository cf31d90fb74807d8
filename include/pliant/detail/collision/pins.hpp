#pragma once

#include <algorithm>
#include <cstdint>

#include <pliant/detail/collision/narrow_phase.hpp>

// A rope is often pinned in what it hangs from, or on one hook with others. Nothing can undo that overlap, so contacts
// that tried to would tear the links apart.

namespace pliant::detail {

/// A body that has a pin, and where its masses are.
template <Scalar T>
struct PinnedBody {
    const Body<T>* body = nullptr;  ///< Null for the colliders.
    const V2<T>* x = nullptr;       ///< m, from its origin.

    [[nodiscard]] bool is_pinned(MassIndex mass) const { return body->masses.inverse_mass[mass] == 0; }
    [[nodiscard]] bool is_ropy() const {
        return body && (!body->links.empty() || body->prepared.surface.has_strands());
    }
};

/// Amends the contacts of a pinned body with the colliders, with another pinned body or with itself.
template <Scalar T>
class PinnedContacts {
public:
    PLIANT_NOINLINE void amend(const State<T>& state, PinnedBody<T> first, PinnedBody<T> second, T skin,
                               Recycler<ContactPoint<T>>& contacts) {
        const T slop = Tuning<T>::slop * skin;
        const auto is_fixed = [&](const ContactPoint<T>& contact) {
            return contact.point == none || (contact.reversed ? second : first).is_pinned(contact.point);
        };
        holders_.clear();
        tried_.clear();
        for (const ContactPoint<T>& contact : contacts) {
            if (contact.gap >= -slop || has(holders_, contact.collider)) continue;
            if ((contact.point != none && is_fixed(contact)) ||
                (!second.body && buries_pin(state, contact.collider, first)))
                holders_.next() = contact.collider;
        }
        if (holders_.empty()) return;

        // A strand that turns about its pin gets no farther from what overlaps that pin.
        contacts.erase_if([&](const ContactPoint<T>& contact) {
            if (contact.a == none || !is_fixed(contact) || !has(holders_, contact.collider)) return false;
            const PinnedBody<T> owner = contact.reversed ? first : second;
            const T span = length(owner.x[contact.b] - owner.x[contact.a]);
            const T distance = contact.depths[0] + contact.depths[1] - contact.gap;
            return (owner.is_pinned(contact.a) && span * contact.share < distance) ||
                   (owner.is_pinned(contact.b) && span * (1 - contact.share) < distance);
        });
        // Jelly can give way, but a rope can't. These contacts still let nothing in any deeper.
        if (!first.is_ropy() && !second.is_ropy()) return;
        for (ContactPoint<T>& contact : contacts) {
            if (has(holders_, contact.collider)) contact.gap = greater(contact.gap, -slop);
        }
    }

private:
    static bool has(const Recycler<std::uint32_t>& list, std::uint32_t slot) {
        return std::find(list.begin(), list.end(), slot) != list.end();
    }

    /// A pin that is inside a solid has no contact with it. False if this was asked before.
    bool buries_pin(const State<T>& state, std::uint32_t slot, PinnedBody<T> own) {
        const Collider<T>& collider = state.colliders[slot];
        const Path<T>& path = collider.path;
        if (!path.filled || has(tried_, slot)) return false;
        tried_.next() = slot;
        for (MassIndex mass = 0; mass < own.body->masses.size(); ++mass) {
            if (!own.is_pinned(mass)) continue;
            const V2<T> pin =
                turned_back(own.x[mass] + (own.body->origin - collider.pose.center), collider.pose.rotation);
            bool is_inside = false;
            for (std::uint32_t i = 0; i < path.edge_count(); ++i)
                is_inside = is_inside != ray_crosses(pin, path.points[i], path.points[path.next(i)]);
            if (is_inside) return true;
        }
        return false;
    }

    Recycler<std::uint32_t> holders_;  ///< The slots of the colliders that a pin overlaps; `none` for the second body.
    Recycler<std::uint32_t> tried_;
};

}  // namespace pliant::detail
