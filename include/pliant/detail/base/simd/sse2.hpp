#pragma once

#include <pliant/detail/base/simd/one_lane.hpp>

#ifdef PLIANT_SSE2
#include <emmintrin.h>

namespace pliant::detail {
inline namespace PLIANT_TARGET {

struct Sse2Float {
    using Register = __m128;
    static constexpr std::size_t lanes = 4;

    static __m128 splat(float value) { return _mm_set1_ps(value); }
    static __m128 load(const float* from) { return _mm_loadu_ps(from); }
    static void store(float* to, __m128 value) { _mm_storeu_ps(to, value); }

    static __m128 add(__m128 a, __m128 b) { return _mm_add_ps(a, b); }
    static __m128 subtract(__m128 a, __m128 b) { return _mm_sub_ps(a, b); }
    static __m128 multiply(__m128 a, __m128 b) { return _mm_mul_ps(a, b); }
    static __m128 divide(__m128 a, __m128 b) { return _mm_div_ps(a, b); }
    static __m128 negate(__m128 a) { return _mm_xor_ps(a, _mm_castsi128_ps(_mm_set1_epi32(INT32_MIN))); }
    static __m128 root(__m128 a) { return _mm_sqrt_ps(a); }
    static __m128 least(__m128 a, __m128 b) { return _mm_min_ps(a, b); }
    static __m128 greatest(__m128 a, __m128 b) { return _mm_max_ps(a, b); }
    static int less_bits(__m128 a, __m128 b) { return _mm_movemask_ps(_mm_cmplt_ps(a, b)); }
    static __m128 choose(__m128 a, __m128 b, __m128 if_a_less, __m128 otherwise) {
        const __m128 less = _mm_cmplt_ps(a, b);
        return _mm_or_ps(_mm_and_ps(less, if_a_less), _mm_andnot_ps(less, otherwise));
    }

    static void load_points(const Vec2* from, __m128& x, __m128& y) { split(load(&from[0].x), load(&from[2].x), x, y); }
    static void store_points(Vec2* to, __m128 x, __m128 y) {
        store(&to[0].x, _mm_unpacklo_ps(x, y));
        store(&to[2].x, _mm_unpackhi_ps(x, y));
    }
    static void add_points(Vec2* to, __m128 x, __m128 y) {
        store(&to[0].x, add(load(&to[0].x), _mm_unpacklo_ps(x, y)));
        store(&to[2].x, add(load(&to[2].x), _mm_unpackhi_ps(x, y)));
    }
    static void gather(const Vec2* from, const std::uint32_t* at, __m128& x, __m128& y) {
        split(gather_two(from, at), gather_two(from, at + 2), x, y);
    }
    static void scatter(Vec2* to, const std::uint32_t* at, __m128 x, __m128 y) {
        scatter_two(to, at, _mm_unpacklo_ps(x, y));
        scatter_two(to, at + 2, _mm_unpackhi_ps(x, y));
    }
    static void scatter_add(Vec2* to, const std::uint32_t* at, __m128 x, __m128 y) {
        scatter_add_two(to, at, _mm_unpacklo_ps(x, y));
        scatter_add_two(to, at + 2, _mm_unpackhi_ps(x, y));
    }

    static void gather_triples(const Vec2* from, const std::uint32_t* at, __m128& x, __m128& y, __m128& z) {
        const __m128 a = load(&from[at[0]].x), b = load(&from[at[1]].x);
        const __m128 c = load(&from[at[2]].x), d = load(&from[at[3]].x);
        split(_mm_movelh_ps(a, b), _mm_movelh_ps(c, d), x, y);
        z = _mm_movelh_ps(_mm_unpackhi_ps(a, b), _mm_unpackhi_ps(c, d));
    }
    static void scatter_triples(Vec2* to, const std::uint32_t* at, __m128 x, __m128 y, __m128 z) {
        const __m128 low = _mm_unpacklo_ps(x, y), low_z = _mm_unpacklo_ps(z, splat(0));
        const __m128 high = _mm_unpackhi_ps(x, y), high_z = _mm_unpackhi_ps(z, splat(0));
        store(&to[at[0]].x, _mm_movelh_ps(low, low_z));
        store(&to[at[1]].x, _mm_movehl_ps(low_z, low));
        store(&to[at[2]].x, _mm_movelh_ps(high, high_z));
        store(&to[at[3]].x, _mm_movehl_ps(high_z, high));
    }

    static __m128 gather_two(const Vec2* from, const std::uint32_t* at) {
        return _mm_loadh_pi(load_one(from + at[0]), reinterpret_cast<const __m64*>(from + at[1]));
    }
    static void scatter_two(Vec2* to, const std::uint32_t* at, __m128 points) {
        _mm_storel_pi(reinterpret_cast<__m64*>(to + at[0]), points);
        _mm_storeh_pi(reinterpret_cast<__m64*>(to + at[1]), points);
    }

private:
    static __m128 load_one(const Vec2* from) { return _mm_castsi128_ps(_mm_loadu_si64(from)); }
    static void add_one(Vec2* to, __m128 point) { _mm_storeu_si64(to, _mm_castps_si128(add(load_one(to), point))); }
    static void scatter_add_two(Vec2* to, const std::uint32_t* at, __m128 points) {
        add_one(to + at[0], points);
        add_one(to + at[1], _mm_movehl_ps(points, points));
    }
    static void split(__m128 first, __m128 second, __m128& x, __m128& y) {
        x = _mm_shuffle_ps(first, second, _MM_SHUFFLE(2, 0, 2, 0));
        y = _mm_shuffle_ps(first, second, _MM_SHUFFLE(3, 1, 3, 1));
    }
};

struct Sse2Double {
    using Register = __m128d;
    using Point = V2<double>;
    static constexpr std::size_t lanes = 2;

    static __m128d splat(double value) { return _mm_set1_pd(value); }
    static __m128d load(const double* from) { return _mm_loadu_pd(from); }
    static void store(double* to, __m128d value) { _mm_storeu_pd(to, value); }

    static __m128d add(__m128d a, __m128d b) { return _mm_add_pd(a, b); }
    static __m128d subtract(__m128d a, __m128d b) { return _mm_sub_pd(a, b); }
    static __m128d multiply(__m128d a, __m128d b) { return _mm_mul_pd(a, b); }
    static __m128d divide(__m128d a, __m128d b) { return _mm_div_pd(a, b); }
    static __m128d negate(__m128d a) { return _mm_xor_pd(a, _mm_castsi128_pd(_mm_set1_epi64x(INT64_MIN))); }
    static __m128d root(__m128d a) { return _mm_sqrt_pd(a); }
    static __m128d least(__m128d a, __m128d b) { return _mm_min_pd(a, b); }
    static __m128d greatest(__m128d a, __m128d b) { return _mm_max_pd(a, b); }
    static int less_bits(__m128d a, __m128d b) { return _mm_movemask_pd(_mm_cmplt_pd(a, b)); }
    static __m128d choose(__m128d a, __m128d b, __m128d if_a_less, __m128d otherwise) {
        const __m128d less = _mm_cmplt_pd(a, b);
        return _mm_or_pd(_mm_and_pd(less, if_a_less), _mm_andnot_pd(less, otherwise));
    }

    static void load_points(const Point* from, __m128d& x, __m128d& y) { split(from[0], from[1], x, y); }
    static void store_points(Point* to, __m128d x, __m128d y) {
        store(&to[0].x, _mm_unpacklo_pd(x, y));
        store(&to[1].x, _mm_unpackhi_pd(x, y));
    }
    static void add_points(Point* to, __m128d x, __m128d y) {
        store(&to[0].x, add(load(&to[0].x), _mm_unpacklo_pd(x, y)));
        store(&to[1].x, add(load(&to[1].x), _mm_unpackhi_pd(x, y)));
    }
    static void gather(const Point* from, const std::uint32_t* at, __m128d& x, __m128d& y) {
        split(from[at[0]], from[at[1]], x, y);
    }
    static void scatter_add(Point* to, const std::uint32_t* at, __m128d x, __m128d y) {
        store(&to[at[0]].x, add(load(&to[at[0]].x), _mm_unpacklo_pd(x, y)));
        store(&to[at[1]].x, add(load(&to[at[1]].x), _mm_unpackhi_pd(x, y)));
    }

private:
    static void split(const Point& first, const Point& second, __m128d& x, __m128d& y) {
        x = _mm_unpacklo_pd(load(&first.x), load(&second.x));
        y = _mm_unpackhi_pd(load(&first.x), load(&second.x));
    }
};

#ifndef PLIANT_AVX2
template <>
struct Machine<float> : Sse2Float {};
template <>
struct Machine<double> : Sse2Double {};
#endif

}  // namespace PLIANT_TARGET
}  // namespace pliant::detail
#endif
