#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include <pliant/api/reports.hpp>
#include <pliant/detail/base/box_tree.hpp>

namespace pliant::detail {

/// Chains the contacts of each body and of each collider, in order. `none` ends a chain.
struct ContactIndex {
    std::vector<std::uint32_t> first_of_body;        ///< By slot. A newer slot has no entry.
    std::vector<std::uint32_t> first_of_collider;    ///< Likewise.
    std::vector<std::array<std::uint32_t, 2>> next;  ///< By contact: for its body, and for the other thing.

    template <Scalar T>
    void rebuild(const std::vector<BasicContact<T>>& contacts, std::uint32_t body_slots, std::uint32_t collider_slots) {
        first_of_body.assign(body_slots, none);
        first_of_collider.assign(collider_slots, none);
        next.reserve(contacts.capacity());
        next.resize(contacts.size());
        for (auto i = static_cast<std::uint32_t>(contacts.size()); i-- > 0;) {
            const BasicContact<T>& contact = contacts[i];
            std::uint32_t& own = first_of_body[contact.body.index];
            std::uint32_t& other =
                contact.other ? first_of_body[contact.other.index] : first_of_collider[contact.collider.index];
            next[i] = {own, other};
            own = other = i;
        }
    }

    /// It follows from the contacts.
    void hash_into(auto& /*hasher*/) const {}

    [[nodiscard]] std::uint32_t first(BodyId id) const {
        return id.index < first_of_body.size() ? first_of_body[id.index] : none;
    }
    [[nodiscard]] std::uint32_t first(ColliderId id) const {
        return id.index < first_of_collider.size() ? first_of_collider[id.index] : none;
    }
};

}  // namespace pliant::detail
