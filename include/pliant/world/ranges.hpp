#pragma once

#include <array>
#include <cstddef>
#include <iterator>
#include <utility>

#include <pliant/detail/storage/body.hpp>
#include <pliant/model/reports.hpp>

namespace pliant {
namespace detail {

/// Makes an iterator of a cursor, which has `read()`, `advance()`, and a `place()` to be compared by.
template <class Cursor>
class CursorIterator {
public:
    using value_type = decltype(std::declval<const Cursor&>().read());
    using difference_type = std::ptrdiff_t;
    using iterator_category = std::forward_iterator_tag;

    CursorIterator() = default;
    explicit CursorIterator(const Cursor& cursor) : cursor_(cursor) {}

    value_type operator*() const { return cursor_.read(); }
    CursorIterator& operator++() {
        cursor_.advance();
        return *this;
    }
    CursorIterator operator++(int) { return std::exchange(*this, ++CursorIterator(*this)); }
    bool operator==(const CursorIterator& other) const { return cursor_.place() == other.cursor_.place(); }

private:
    Cursor cursor_{};
};

/// A range with `size()` and `[]`, whose entries `Source` computes from their indices.
template <class Source>
class Computed {
    struct Cursor {
        Source source;
        std::size_t index;

        [[nodiscard]] auto read() const { return source(index); }
        void advance() { ++index; }
        [[nodiscard]] std::size_t place() const { return index; }
    };

public:
    using value_type = decltype(std::declval<const Source&>()(std::size_t{}));
    using Iterator = CursorIterator<Cursor>;

    Computed() = default;
    Computed(const Source& source, std::size_t size) : source_(source), size_(size) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// Past the end, gives zero.
    value_type operator[](std::size_t index) const { return index < size_ ? source_(index) : value_type{}; }
    [[nodiscard]] value_type front() const { return (*this)[0]; }
    [[nodiscard]] value_type back() const { return (*this)[size_ - 1]; }
    [[nodiscard]] Iterator begin() const { return Iterator({source_, 0}); }
    [[nodiscard]] Iterator end() const { return Iterator({source_, size_}); }

private:
    Source source_{};
    std::size_t size_ = 0;
};

/// A blend that isn't between 0 and 1 means the present.
template <Scalar T>
T usable_blend(T blend) {
    return is_finite(blend) ? clamped(blend, T(0), T(1)) : T(1);
}

template <Scalar T>
struct MassPoints {
    const Body<T>* body = nullptr;
    const MassIndex* order = nullptr;  ///< Null for all the masses.
    T blend = 1;

    V2<T> operator()(std::size_t index) const {
        const std::size_t mass = order ? order[index] : index;
        return body->origin + lerp(body->masses.positions[mass], body->masses.previous[mass], 1 - blend);
    }
};

template <Scalar T>
struct MassVelocities {
    const Body<T>* body = nullptr;

    V2<T> operator()(std::size_t index) const { return body->masses.velocities[index]; }
};

template <Scalar T>
struct BodyTriangles {
    const Body<T>* body = nullptr;

    std::array<MassIndex, 3> operator()(std::size_t index) const { return body->triangles[index].masses; }
};

/// The springs that a body has now, as a range of `SpringState`.
template <Scalar T>
class BodySprings {
    struct Cursor {
        const Body<T>* body;
        typename SlotMap<SpringId, Record<Stretch, T>>::Iterator key;

        [[nodiscard]] BasicSpringState<T> read() const {
            const Record<Stretch, T>& spring = body->springs[*key];
            const V2<T> span = body->masses.positions[spring.masses[1]] - body->masses.positions[spring.masses[0]];
            return {*key, spring.masses, length(span), spring.rest, spring.solid};
        }
        void advance() { ++key; }
        [[nodiscard]] auto place() const { return key; }
    };

public:
    using Iterator = CursorIterator<Cursor>;

    explicit BodySprings(const Body<T>* body) : body_(body) {}

    [[nodiscard]] std::size_t size() const { return body_ ? body_->springs.size() : 0; }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] Iterator begin() const {
        return body_ ? Iterator({body_, body_->springs.keys().begin()}) : Iterator();
    }
    [[nodiscard]] Iterator end() const { return body_ ? Iterator({body_, body_->springs.keys().end()}) : Iterator(); }

private:
    const Body<T>* body_;
};

}  // namespace detail

/// Points of a body in world coordinates, with `size()` and `[]`. Use it before bodies or masses are added or removed.
template <Scalar T>
using BasicPoints = detail::Computed<detail::MassPoints<T>>;
using Points = BasicPoints<float>;

}  // namespace pliant
