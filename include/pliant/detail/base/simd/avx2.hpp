#pragma once

#include <pliant/detail/base/simd/sse2.hpp>

#ifdef PLIANT_AVX2
#include <immintrin.h>

// AVX shuffles stay within each half of a register, so points are loaded and stored half by half.

namespace pliant::detail {
inline namespace PLIANT_TARGET {

template <>
struct Machine<float> {
    using Register = __m256;
    static constexpr std::size_t lanes = 8;

    static __m256 splat(float value) { return _mm256_set1_ps(value); }
    static __m256 load(const float* from) { return _mm256_loadu_ps(from); }
    static void store(float* to, __m256 value) { _mm256_storeu_ps(to, value); }

    static __m256 add(__m256 a, __m256 b) { return _mm256_add_ps(a, b); }
    static __m256 subtract(__m256 a, __m256 b) { return _mm256_sub_ps(a, b); }
    static __m256 multiply(__m256 a, __m256 b) { return _mm256_mul_ps(a, b); }
    static __m256 divide(__m256 a, __m256 b) { return _mm256_div_ps(a, b); }
    static __m256 negate(__m256 a) { return _mm256_xor_ps(a, _mm256_castsi256_ps(_mm256_set1_epi32(INT32_MIN))); }
    static __m256 root(__m256 a) { return _mm256_sqrt_ps(a); }
    static __m256 least(__m256 a, __m256 b) { return _mm256_min_ps(a, b); }
    static __m256 greatest(__m256 a, __m256 b) { return _mm256_max_ps(a, b); }
    static int less_bits(__m256 a, __m256 b) { return _mm256_movemask_ps(_mm256_cmp_ps(a, b, _CMP_LT_OQ)); }
    static __m256 choose(__m256 a, __m256 b, __m256 if_a_less, __m256 otherwise) {
        return _mm256_blendv_ps(otherwise, if_a_less, _mm256_cmp_ps(a, b, _CMP_LT_OQ));
    }

    static void load_points(const Vec2* from, __m256& x, __m256& y) {
        split(_mm256_loadu2_m128(&from[4].x, &from[0].x), _mm256_loadu2_m128(&from[6].x, &from[2].x), x, y);
    }
    static void store_points(Vec2* to, __m256 x, __m256 y) {
        store(&to[0].x, four_points<low_halves>(x, y));
        store(&to[4].x, four_points<high_halves>(x, y));
    }
    static void add_points(Vec2* to, __m256 x, __m256 y) {
        store(&to[0].x, add(load(&to[0].x), four_points<low_halves>(x, y)));
        store(&to[4].x, add(load(&to[4].x), four_points<high_halves>(x, y)));
    }
    static void gather(const Vec2* from, const std::uint32_t* at, __m256& x, __m256& y) {
        split(_mm256_set_m128(Sse2Float::gather_two(from, at + 4), Sse2Float::gather_two(from, at)),
              _mm256_set_m128(Sse2Float::gather_two(from, at + 6), Sse2Float::gather_two(from, at + 2)), x, y);
    }
    static void scatter_add(Vec2* to, const std::uint32_t* at, __m256 x, __m256 y) {
        Sse2Float::scatter_add(to, at, _mm256_castps256_ps128(x), _mm256_castps256_ps128(y));
        Sse2Float::scatter_add(to, at + 4, _mm256_extractf128_ps(x, 1), _mm256_extractf128_ps(y, 1));
    }
    static void scatter(Vec2* to, const std::uint32_t* at, __m256 x, __m256 y) {
        const __m256 low = _mm256_unpacklo_ps(x, y), high = _mm256_unpackhi_ps(x, y);
        Sse2Float::scatter_two(to, at, _mm256_castps256_ps128(low));
        Sse2Float::scatter_two(to, at + 2, _mm256_castps256_ps128(high));
        Sse2Float::scatter_two(to, at + 4, _mm256_extractf128_ps(low, 1));
        Sse2Float::scatter_two(to, at + 6, _mm256_extractf128_ps(high, 1));
    }
    static void gather_triples(const Vec2* from, const std::uint32_t* at, __m256& x, __m256& y, __m256& z) {
        const __m256 a = load_halves(from, at), b = load_halves(from, at + 1);
        const __m256 c = load_halves(from, at + 2), d = load_halves(from, at + 3);
        split(first_points(a, b), first_points(c, d), x, y);
        z = first_points(_mm256_unpackhi_ps(a, b), _mm256_unpackhi_ps(c, d));
    }
    static void scatter_triples(Vec2* to, const std::uint32_t* at, __m256 x, __m256 y, __m256 z) {
        const __m256 low = _mm256_unpacklo_ps(x, y), low_z = _mm256_unpacklo_ps(z, splat(0));
        const __m256 high = _mm256_unpackhi_ps(x, y), high_z = _mm256_unpackhi_ps(z, splat(0));
        store_halves(to, at, first_points(low, low_z));
        store_halves(to, at + 1, second_points(low, low_z));
        store_halves(to, at + 2, first_points(high, high_z));
        store_halves(to, at + 3, second_points(high, high_z));
    }

private:
    static __m256 load_halves(const Vec2* from, const std::uint32_t* at) {
        return _mm256_loadu2_m128(&from[at[4]].x, &from[at[0]].x);
    }
    static void store_halves(Vec2* to, const std::uint32_t* at, __m256 value) {
        _mm256_storeu2_m128(&to[at[4]].x, &to[at[0]].x, value);
    }
    static __m256 first_points(__m256 a, __m256 b) { return _mm256_shuffle_ps(a, b, _MM_SHUFFLE(1, 0, 1, 0)); }
    static __m256 second_points(__m256 a, __m256 b) { return _mm256_shuffle_ps(a, b, _MM_SHUFFLE(3, 2, 3, 2)); }

    static constexpr int low_halves = 0x20;
    static constexpr int high_halves = 0x31;

    template <int Halves>
    static __m256 four_points(__m256 x, __m256 y) {
        return _mm256_permute2f128_ps(_mm256_unpacklo_ps(x, y), _mm256_unpackhi_ps(x, y), Halves);
    }
    static void split(__m256 first, __m256 second, __m256& x, __m256& y) {
        x = _mm256_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0));
        y = _mm256_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 3, 1));
    }
};

template <>
struct Machine<double> {
    using Register = __m256d;
    using Point = V2<double>;
    static constexpr std::size_t lanes = 4;

    static __m256d splat(double value) { return _mm256_set1_pd(value); }
    static __m256d load(const double* from) { return _mm256_loadu_pd(from); }
    static void store(double* to, __m256d value) { _mm256_storeu_pd(to, value); }

    static __m256d add(__m256d a, __m256d b) { return _mm256_add_pd(a, b); }
    static __m256d subtract(__m256d a, __m256d b) { return _mm256_sub_pd(a, b); }
    static __m256d multiply(__m256d a, __m256d b) { return _mm256_mul_pd(a, b); }
    static __m256d divide(__m256d a, __m256d b) { return _mm256_div_pd(a, b); }
    static __m256d negate(__m256d a) { return _mm256_xor_pd(a, _mm256_castsi256_pd(_mm256_set1_epi64x(INT64_MIN))); }
    static __m256d root(__m256d a) { return _mm256_sqrt_pd(a); }
    static __m256d least(__m256d a, __m256d b) { return _mm256_min_pd(a, b); }
    static __m256d greatest(__m256d a, __m256d b) { return _mm256_max_pd(a, b); }
    static int less_bits(__m256d a, __m256d b) { return _mm256_movemask_pd(_mm256_cmp_pd(a, b, _CMP_LT_OQ)); }
    static __m256d choose(__m256d a, __m256d b, __m256d if_a_less, __m256d otherwise) {
        return _mm256_blendv_pd(otherwise, if_a_less, _mm256_cmp_pd(a, b, _CMP_LT_OQ));
    }

    static void load_points(const Point* from, __m256d& x, __m256d& y) {
        split(join(from[0], from[2]), join(from[1], from[3]), x, y);
    }
    static void store_points(Point* to, __m256d x, __m256d y) {
        _mm256_storeu2_m128d(&to[2].x, &to[0].x, _mm256_unpacklo_pd(x, y));
        _mm256_storeu2_m128d(&to[3].x, &to[1].x, _mm256_unpackhi_pd(x, y));
    }
    static void add_points(Point* to, __m256d x, __m256d y) {
        Sse2Double::add_points(to, _mm256_castpd256_pd128(x), _mm256_castpd256_pd128(y));
        Sse2Double::add_points(to + 2, _mm256_extractf128_pd(x, 1), _mm256_extractf128_pd(y, 1));
    }
    static void gather(const Point* from, const std::uint32_t* at, __m256d& x, __m256d& y) {
        split(join(from[at[0]], from[at[2]]), join(from[at[1]], from[at[3]]), x, y);
    }
    static void scatter_add(Point* to, const std::uint32_t* at, __m256d x, __m256d y) {
        Sse2Double::scatter_add(to, at, _mm256_castpd256_pd128(x), _mm256_castpd256_pd128(y));
        Sse2Double::scatter_add(to, at + 2, _mm256_extractf128_pd(x, 1), _mm256_extractf128_pd(y, 1));
    }

private:
    static __m256d join(const Point& low, const Point& high) { return _mm256_loadu2_m128d(&high.x, &low.x); }
    static void split(__m256d first, __m256d second, __m256d& x, __m256d& y) {
        x = _mm256_unpacklo_pd(first, second);
        y = _mm256_unpackhi_pd(first, second);
    }
};

}  // namespace PLIANT_TARGET
}  // namespace pliant::detail
#endif
