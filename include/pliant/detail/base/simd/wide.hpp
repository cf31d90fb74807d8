#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <utility>

#include <pliant/detail/base/simd/avx2.hpp>
#include <pliant/detail/base/simd/neon.hpp>
#include <pliant/detail/base/simd/wasm.hpp>

namespace pliant::detail {

/// The lanes of a `Wide`. It is the same on every machine, and so are the stored layout and the order of every sum.
inline constexpr std::size_t width = 8;

template <class Value>
using PerLane = std::array<Value, width>;

/// A loop that is unrolled at every optimization level, so that what it indexes stays in registers.
template <std::size_t Count, class Action>
PLIANT_INLINE void unrolled(Action&& action) {
    if constexpr (Count > 1) unrolled<Count - 1>(action);
    action(Count - 1);
}

/// Clears the lowest bit that is set, and returns its number.
inline std::uint32_t take_lowest(std::uint64_t& bits) {
    return static_cast<std::uint32_t>(std::countr_zero(std::exchange(bits, bits & (bits - 1))));
}

/// A bit for each of the first `count` lanes, or for all if that is more.
inline unsigned first_lanes(std::size_t count) {
    return (1U << (count < width ? count : width)) - 1;
}

inline namespace PLIANT_TARGET {

/// Eight scalars that compute as one, held in as many machine registers as that takes.
template <Scalar T>
class Wide {
    using M = Machine<T>;
    static constexpr std::size_t parts = width / M::lanes;

    template <class Action>
    PLIANT_INLINE static void each(Action action) {
        unrolled<parts>(action);
    }

    template <auto Operation, class... Wides>
    PLIANT_INLINE static Wide map(const Wides&... operands) {
        Wide result;
        each([&](std::size_t i) { result.part_[i] = Operation(operands.part_[i]...); });
        return result;
    }

    /// Arithmetic in software is too long to repeat for every lane of every formula.
    template <auto Operation, class... Wides>
        requires std::is_class_v<T>
    PLIANT_NOINLINE static Wide map(const Wides&... operands) {
        Wide result;
        for (std::size_t i = 0; i < parts; ++i) result.part_[i] = Operation(operands.part_[i]...);
        return result;
    }

public:
    using Lane = T;

    Wide() = default;
    PLIANT_INLINE Wide(T value) {
        each([&](std::size_t i) { part_[i] = M::splat(value); });
    }

    PLIANT_INLINE friend Wide operator+(Wide a, Wide b) { return map<M::add>(a, b); }
    PLIANT_INLINE friend Wide operator-(Wide a, Wide b) { return map<M::subtract>(a, b); }
    PLIANT_INLINE friend Wide operator*(Wide a, Wide b) { return map<M::multiply>(a, b); }
    PLIANT_INLINE friend Wide operator/(Wide a, Wide b) { return map<M::divide>(a, b); }
    PLIANT_INLINE friend Wide operator-(Wide a) { return map<M::negate>(a); }
    PLIANT_INLINE friend Wide square_root(Wide a) { return map<M::root>(a); }
    friend Wide hypotenuse(Wide a, Wide b) { return map<ScalarTraits<T>::hypot>(a, b); }
    PLIANT_INLINE friend Wide lesser(Wide a, Wide b) { return map<M::least>(a, b); }
    PLIANT_INLINE friend Wide greater(Wide a, Wide b) { return map<M::greatest>(a, b); }
    PLIANT_INLINE friend Wide if_less(Wide a, Wide b, Wide yes, Wide no) { return map<M::choose>(a, b, yes, no); }

    /// One bit for each lane in which `a` is less than `b`.
    PLIANT_INLINE friend unsigned less_bits(Wide a, Wide b) {
        unsigned bits = 0;
        each([&](std::size_t i) {
            bits |= static_cast<unsigned>(M::less_bits(a.part_[i], b.part_[i])) << (i * M::lanes);
        });
        return bits;
    }

    PLIANT_INLINE static Wide load(const T* from) {
        Wide result;
        each([&](std::size_t i) { result.part_[i] = M::load(from + i * M::lanes); });
        return result;
    }

    PLIANT_INLINE static void store(T* to, Wide value) {
        each([&](std::size_t i) { M::store(to + i * M::lanes, value.part_[i]); });
    }

    PLIANT_INLINE static auto load(const V2<T>* from) {
        V2<Wide> result;
        each([&](std::size_t i) { M::load_points(from + i * M::lanes, result.x.part_[i], result.y.part_[i]); });
        return result;
    }

    template <class Points>
    PLIANT_INLINE static void store(V2<T>* to, const Points& points) {
        each([&](std::size_t i) { M::store_points(to + i * M::lanes, points.x.part_[i], points.y.part_[i]); });
    }

    template <class Points>
    PLIANT_INLINE static void add_points(V2<T>* to, const Points& points) {
        each([&](std::size_t i) { M::add_points(to + i * M::lanes, points.x.part_[i], points.y.part_[i]); });
    }

    PLIANT_INLINE static auto gather(const V2<T>* from, const PerLane<std::uint32_t>& at) {
        V2<Wide> result;
        each([&](std::size_t i) { M::gather(from, &at[i * M::lanes], result.x.part_[i], result.y.part_[i]); });
        return result;
    }

    PLIANT_INLINE static Wide gather(const T* from, const PerLane<std::uint32_t>& at) {
        PerLane<T> values{};
        for (std::size_t lane = 0; lane < width; ++lane) values[lane] = from[at[lane]];
        return load(values.data());
    }

    /// Adds lane after lane, so an index may repeat.
    template <class Points>
    PLIANT_INLINE static void scatter_add(V2<T>* to, const PerLane<std::uint32_t>& at, const Points& points) {
        each([&](std::size_t i) { M::scatter_add(to, &at[i * M::lanes], points.x.part_[i], points.y.part_[i]); });
    }

    template <class Points>
    PLIANT_INLINE static void scatter(V2<T>* to, const PerLane<std::uint32_t>& at, const Points& points) {
        if constexpr (requires { M::scatter; }) {
            each([&](std::size_t i) { M::scatter(to, &at[i * M::lanes], points.x.part_[i], points.y.part_[i]); });
        } else {
            PerLane<V2<T>> values;
            store(values.data(), points);
            unrolled<width>([&](std::size_t lane) { to[at[lane]] = values[lane]; });
        }
    }

    /// Each of those points, and the x of the one after it.
    template <class Points>
    PLIANT_INLINE static void gather_triples(const V2<T>* from, const PerLane<std::uint32_t>& at, Points& points,
                                             Wide& next) {
        if constexpr (requires { M::gather_triples; }) {
            each([&](std::size_t i) {
                M::gather_triples(from, &at[i * M::lanes], points.x.part_[i], points.y.part_[i], next.part_[i]);
            });
        } else {
            points = gather(from, at);
            next = gather(from + 1, at).x;
        }
    }

    /// The y of each point after becomes 0.
    template <class Points>
    PLIANT_INLINE static void scatter_triples(V2<T>* to, const PerLane<std::uint32_t>& at, const Points& points,
                                              Wide next) {
        if constexpr (requires { M::scatter_triples; }) {
            each([&](std::size_t i) {
                M::scatter_triples(to, &at[i * M::lanes], points.x.part_[i], points.y.part_[i], next.part_[i]);
            });
        } else {
            scatter(to, at, points);
            scatter(to + 1, at, Points{next, T(0)});
        }
    }

    [[nodiscard]] PLIANT_INLINE PerLane<T> lanes() const {
        PerLane<T> values;
        store(values.data(), *this);
        return values;
    }

    /// Combines the even lanes into x, and the odd ones into y, in a fixed order.
    template <class Combine>
    [[nodiscard]] PLIANT_INLINE V2<T> fold_points(Combine combine) const {
        const PerLane<T> v = lanes();
        return {combine(combine(v[0], v[4]), combine(v[2], v[6])), combine(combine(v[1], v[5]), combine(v[3], v[7]))};
    }

    template <class Combine>
    [[nodiscard]] PLIANT_INLINE T fold(Combine combine) const {
        const V2<T> halves = fold_points(combine);
        return combine(halves.x, halves.y);
    }

private:
    typename M::Register part_[parts];  // NOLINT(*-c-arrays): a template argument would lose the vector attributes.
};

}  // namespace PLIANT_TARGET
}  // namespace pliant::detail
