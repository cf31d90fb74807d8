#pragma once

#include <cstddef>
#include <span>
#include <type_traits>

#include <pliant/detail/solver/dynamics.hpp>

namespace pliant {

/// One body over one short stretch of time: all that an integrator sees.
/// Every span has one entry for each mass. Positions are relative to a point near the body.
template <Scalar T>
class Substep {
public:
    using Span = std::span<BasicVec2<T>>;
    using ConstSpan = std::span<const BasicVec2<T>>;

    /// Made by the world.
    Substep(const detail::Body<T>& body, BasicVec2<T> gravity, T length, BasicVec2<T>* positions,
            BasicVec2<T>* velocities, detail::IntegratorScratch<T>& scratch)
        : body_(&body), gravity_(gravity), length_(length), x_(positions), v_(velocities), scratch_(&scratch) {}

    /// s.
    [[nodiscard]] T length() const { return length_; }
    [[nodiscard]] Span positions() const { return {x_, size()}; }
    [[nodiscard]] Span velocities() const { return {v_, size()}; }

    /// An array to work in, with any contents. Number them from 0; the world keeps as many as are asked for.
    [[nodiscard]] Span scratch(std::size_t number) const {
        auto& arrays = scratch_->arrays;
        if (arrays.size() <= number) arrays.resize(number + 1);
        if (arrays[number].size() < size()) arrays[number].resize(size());
        return {arrays[number].data(), size()};
    }

    /// Writes to `out` what each mass's acceleration would be at positions `x` and velocities `v`; zero if pinned.
    /// `out` must be neither of them.
    void accelerations(ConstSpan x, ConstSpan v, Span out) const;

    /// The same from gravity, drag and applied forces alone.
    void external_accelerations(ConstSpan x, ConstSpan v, Span out) const;

    /// Stands in for the elastic forces: moves the positions by one sweep of XPBD, and the velocities to match.
    void relax() const;

private:
    [[nodiscard]] std::size_t size() const { return body_->masses.size(); }

    const detail::Body<T>* body_;
    BasicVec2<T> gravity_;
    T length_;
    BasicVec2<T>* x_;
    BasicVec2<T>* v_;
    detail::IntegratorScratch<T>* scratch_;
};

template <Scalar T>
void Substep<T>::accelerations(ConstSpan x, ConstSpan v, Span out) const {
    detail::accelerations(*body_, gravity_, x.data(), v.data(), out.data());
}

template <Scalar T>
void Substep<T>::external_accelerations(ConstSpan /*x*/, ConstSpan v, Span out) const {
    detail::external_accelerations(*body_, gravity_, v.data(), out.data());
}

template <Scalar T>
void Substep<T>::relax() const {
    detail::relax(*body_, length_, x_, v_, *scratch_);
}

/// `out = base + slope * factor`, on the vector path. The spans have one size, and `out` may be one of the others.
template <Scalar T>
void set_scaled_sum(std::span<BasicVec2<T>> out, typename Substep<T>::ConstSpan base,
                    typename Substep<T>::ConstSpan slope, std::type_identity_t<T> factor) {
    detail::combine(out.data(), base.data(), slope.data(), factor, out.size());
}

/// `values += slope * factor`
template <Scalar T>
void add_scaled(std::span<BasicVec2<T>> values, typename Substep<T>::ConstSpan slope, std::type_identity_t<T> factor) {
    set_scaled_sum<T>(values, values, slope, factor);
}

}  // namespace pliant
