#pragma once

#include <cstddef>
#include <iterator>
#include <span>
#include <utility>

#include <pliant/model/reports.hpp>

namespace pliant::detail {

/// The contacts of one body, each turned so that it is the contact's `body`.
template <Scalar T>
class BodyContacts {
public:
    class Iterator {
    public:
        using value_type = BasicContact<T>;
        using difference_type = std::ptrdiff_t;
        using iterator_category = std::forward_iterator_tag;

        Iterator() = default;
        Iterator(std::span<const value_type> rest, BodyId body) : rest_(rest), body_(body) { skip_others(); }

        value_type operator*() const {
            const value_type& own = rest_.front();
            return own.body == body_ ? own : value_type{own.other,   own.body,   {},       own.point,
                                                        -own.normal, -own.force, own.speed};
        }
        Iterator& operator++() { return *this = {rest_.subspan(1), body_}; }
        Iterator operator++(int) { return std::exchange(*this, {rest_.subspan(1), body_}); }
        bool operator==(const Iterator& other) const { return rest_.size() == other.rest_.size(); }

    private:
        void skip_others() {
            while (!rest_.empty() && rest_.front().body != body_ && rest_.front().other != body_)
                rest_ = rest_.subspan(1);
        }
        std::span<const value_type> rest_;
        BodyId body_{};
    };

    BodyContacts() = default;
    BodyContacts(std::span<const BasicContact<T>> all, BodyId body) : begin_(all, body) {}

    [[nodiscard]] Iterator begin() const { return begin_; }
    [[nodiscard]] Iterator end() const { return {}; }
    [[nodiscard]] bool empty() const { return begin() == end(); }

private:
    Iterator begin_;
};

}  // namespace pliant::detail
