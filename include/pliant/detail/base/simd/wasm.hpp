#pragma once

#include <pliant/detail/base/simd/one_lane.hpp>

#ifdef PLIANT_WASM
#include <wasm_simd128.h>

// The pseudo-minimum and -maximum, with their operands swapped, treat NaN and zeros as the other back ends do.

namespace pliant::detail {
inline namespace PLIANT_TARGET {

template <>
struct Machine<float> {
    using Register = v128_t;
    static constexpr std::size_t lanes = 4;

    static v128_t splat(float value) { return wasm_f32x4_splat(value); }
    static v128_t load(const float* from) { return wasm_v128_load(from); }
    static void store(float* to, v128_t value) { wasm_v128_store(to, value); }

    static v128_t add(v128_t a, v128_t b) { return wasm_f32x4_add(a, b); }
    static v128_t subtract(v128_t a, v128_t b) { return wasm_f32x4_sub(a, b); }
    static v128_t multiply(v128_t a, v128_t b) { return wasm_f32x4_mul(a, b); }
    static v128_t divide(v128_t a, v128_t b) { return wasm_f32x4_div(a, b); }
    static v128_t negate(v128_t a) { return wasm_f32x4_neg(a); }
    static v128_t root(v128_t a) { return wasm_f32x4_sqrt(a); }
    static v128_t least(v128_t a, v128_t b) { return wasm_f32x4_pmin(b, a); }
    static v128_t greatest(v128_t a, v128_t b) { return wasm_f32x4_pmax(b, a); }
    static int less_bits(v128_t a, v128_t b) { return static_cast<int>(wasm_i32x4_bitmask(wasm_f32x4_lt(a, b))); }
    static v128_t choose(v128_t a, v128_t b, v128_t if_a_less, v128_t otherwise) {
        return wasm_v128_bitselect(if_a_less, otherwise, wasm_f32x4_lt(a, b));
    }

    static void load_points(const Vec2* from, v128_t& x, v128_t& y) { split(load(&from[0].x), load(&from[2].x), x, y); }
    static void store_points(Vec2* to, v128_t x, v128_t y) {
        store(&to[0].x, first_two(x, y));
        store(&to[2].x, last_two(x, y));
    }
    static void add_points(Vec2* to, v128_t x, v128_t y) {
        store(&to[0].x, add(load(&to[0].x), first_two(x, y)));
        store(&to[2].x, add(load(&to[2].x), last_two(x, y)));
    }
    static void gather(const Vec2* from, const std::uint32_t* at, v128_t& x, v128_t& y) {
        split(gather_two(from, at), gather_two(from, at + 2), x, y);
    }
    static void scatter_add(Vec2* to, const std::uint32_t* at, v128_t x, v128_t y) {
        scatter_add_two(to, at, first_two(x, y));
        scatter_add_two(to, at + 2, last_two(x, y));
    }

private:
    static v128_t first_two(v128_t x, v128_t y) { return wasm_i32x4_shuffle(x, y, 0, 4, 1, 5); }
    static v128_t last_two(v128_t x, v128_t y) { return wasm_i32x4_shuffle(x, y, 2, 6, 3, 7); }
    static v128_t gather_two(const Vec2* from, const std::uint32_t* at) {
        return wasm_v128_load64_lane(from + at[1], wasm_v128_load64_zero(from + at[0]), 1);
    }
    static void scatter_add_two(Vec2* to, const std::uint32_t* at, v128_t points) {
        wasm_v128_store64_lane(to + at[0], add(wasm_v128_load64_zero(to + at[0]), points), 0);
        wasm_v128_store64_lane(to + at[1], add(wasm_v128_load64_splat(to + at[1]), points), 1);
    }
    static void split(v128_t first, v128_t second, v128_t& x, v128_t& y) {
        x = wasm_i32x4_shuffle(first, second, 0, 2, 4, 6);
        y = wasm_i32x4_shuffle(first, second, 1, 3, 5, 7);
    }
};

}  // namespace PLIANT_TARGET
}  // namespace pliant::detail
#endif
