#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/detail/state/state.hpp>

namespace pliant::detail {

/// Finds the contacts that a pair ended the last step with.
template <Scalar T>
class ContactCache {
public:
    ContactCache() { table_.reserve(std::size_t{4} * spare); }

    /// `contacts` must not change while this is in use.
    void index(std::span<const CachedContact<T>> contacts) {
        contacts_ = contacts;
        table_.assign(std::bit_ceil(2 * contacts.size() + 1), none);
        for (std::uint32_t i = 0; i < contacts.size(); ++i) {
            if (i == 0 || contacts[i].key != contacts[i - 1].key) table_[place_of(contacts[i].key)] = i;
        }
    }

    /// Pairs mostly come in the order that they had, so `next` is tried first, and is left just past what is found.
    [[nodiscard]] std::span<const CachedContact<T>> find(const Pairing& key, std::size_t& next) const {
        const bool is_next =
            next < contacts_.size() && contacts_[next].key == key && (next == 0 || contacts_[next - 1].key != key);
        const std::size_t first = is_next ? next : table_[place_of(key)];
        if (first == none) return {};
        for (next = first + 1; next < contacts_.size() && contacts_[next].key == key;) ++next;
        return contacts_.subspan(first, next - first);
    }

private:
    [[nodiscard]] std::size_t place_of(const Pairing& key) const {
        constexpr std::uint64_t mixer = 0x9e37'79b9'7f4a'7c15;  // 2^64 over the golden ratio.
        constexpr int high_half = 32;
        auto place = static_cast<std::size_t>((key.body.index * mixer + key.other.index) * mixer >> high_half);
        for (;; ++place) {
            place &= table_.size() - 1;
            if (table_[place] == none || contacts_[table_[place]].key == key) return place;
        }
    }

    std::span<const CachedContact<T>> contacts_;
    std::vector<std::uint32_t> table_;  ///< Where each pair's contacts begin.
};

}  // namespace pliant::detail
