#pragma once

#include <cstddef>
#include <span>

#include <pliant/world/ranges.hpp>

namespace pliant::detail {

/// The contacts of one body, each turned so that it is the contact's `body`.
template <Scalar T>
class BodyContacts {
    struct Cursor {
        std::span<const BasicContact<T>> rest;  ///< Its first is the body's.
        BodyId body;

        [[nodiscard]] BasicContact<T> read() const {
            const BasicContact<T>& own = rest.front();
            if (own.body == body) return own;
            return {own.other, own.body, {}, own.point, -own.normal, -own.force, own.speed};
        }
        void advance() { *this = first_of(rest.subspan(1), body); }
        [[nodiscard]] std::size_t place() const { return rest.size(); }
    };

    static Cursor first_of(std::span<const BasicContact<T>> rest, BodyId body) {
        while (!rest.empty() && rest.front().body != body && rest.front().other != body) rest = rest.subspan(1);
        return {rest, body};
    }

public:
    using Iterator = CursorIterator<Cursor>;

    BodyContacts() = default;
    BodyContacts(std::span<const BasicContact<T>> all, BodyId body) : begin_(first_of(all, body)) {}

    [[nodiscard]] Iterator begin() const { return begin_; }
    [[nodiscard]] Iterator end() const { return {}; }
    /// With none, gives zero.
    [[nodiscard]] BasicContact<T> front() const { return empty() ? BasicContact<T>{} : *begin(); }
    [[nodiscard]] bool empty() const { return begin() == end(); }

private:
    Iterator begin_;
};

}  // namespace pliant::detail
