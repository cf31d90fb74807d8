#pragma once

#include <array>
#include <cstddef>
#include <iterator>
#include <utility>

#include <pliant/detail/storage/body.hpp>
#include <pliant/model/reports.hpp>

namespace pliant {
namespace detail {

/// A range with `size()` and `[]`, whose entries `Source` computes from their indices.
template <class Source>
class Computed {
public:
    using value_type = decltype(std::declval<const Source&>()(std::size_t{}));

    class Iterator {
    public:
        using value_type = Computed::value_type;
        using difference_type = std::ptrdiff_t;
        using iterator_category = std::forward_iterator_tag;

        Iterator() = default;
        Iterator(const Source& source, std::size_t index) : source_(source), index_(index) {}
        value_type operator*() const { return source_(index_); }
        Iterator& operator++() {
            ++index_;
            return *this;
        }
        Iterator operator++(int) { return {source_, index_++}; }
        bool operator==(const Iterator& other) const { return index_ == other.index_; }

    private:
        Source source_{};
        std::size_t index_ = 0;
    };

    Computed() = default;
    Computed(const Source& source, std::size_t size) : source_(source), size_(size) {}

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    /// Past the end, gives zero.
    value_type operator[](std::size_t index) const { return index < size_ ? source_(index) : value_type{}; }
    [[nodiscard]] value_type front() const { return (*this)[0]; }
    [[nodiscard]] value_type back() const { return (*this)[size_ - 1]; }
    [[nodiscard]] Iterator begin() const { return {source_, 0}; }
    [[nodiscard]] Iterator end() const { return {source_, size_}; }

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
struct BodyTriangles {
    const Body<T>* body = nullptr;

    std::array<MassIndex, 3> operator()(std::size_t index) const { return body->triangles[index].masses; }
};

/// The springs that a body has now, as a range of `SpringState`.
template <Scalar T>
class BodySprings {
    using Springs = SlotMap<SpringId, Record<Stretch, T>>;

public:
    class Iterator {
    public:
        using value_type = BasicSpringState<T>;
        using difference_type = std::ptrdiff_t;
        using iterator_category = std::forward_iterator_tag;

        Iterator() = default;
        Iterator(const Body<T>* body, typename Springs::Iterator key) : body_(body), key_(key) {}
        value_type operator*() const {
            const Record<Stretch, T>& spring = body_->springs[*key_];
            const auto [a, b] = spring.masses;
            const V2<T> span = body_->masses.positions[b] - body_->masses.positions[a];
            return {*key_, a, b, length(span), spring.rest, spring.solid};
        }
        Iterator& operator++() {
            ++key_;
            return *this;
        }
        Iterator operator++(int) { return {body_, key_++}; }
        bool operator==(const Iterator& other) const { return key_ == other.key_; }

    private:
        const Body<T>* body_ = nullptr;
        typename Springs::Iterator key_;
    };

    explicit BodySprings(const Body<T>* body) : body_(body) {}

    [[nodiscard]] std::size_t size() const { return body_ ? body_->springs.size() : 0; }
    [[nodiscard]] bool empty() const { return size() == 0; }
    [[nodiscard]] Iterator begin() const { return body_ ? Iterator(body_, body_->springs.keys().begin()) : Iterator(); }
    [[nodiscard]] Iterator end() const { return body_ ? Iterator(body_, body_->springs.keys().end()) : Iterator(); }

private:
    const Body<T>* body_;
};

}  // namespace detail

/// Points of a body in world coordinates, with `size()` and `[]`. Use it before bodies or masses are added or removed.
template <Scalar T>
using BasicPoints = detail::Computed<detail::MassPoints<T>>;
using Points = BasicPoints<float>;

}  // namespace pliant
