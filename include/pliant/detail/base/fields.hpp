#pragma once

#include <cstddef>
#include <type_traits>

// Walks the fields of a plain struct without a list of them, which could be left behind when the struct grows.

namespace pliant::detail {

/// Stands for a value of any type. It is never evaluated.
struct AnyField {
    template <class Field>
    operator Field() const;
};

/// Initializes a struct from ever more values, until there are too many.
template <class Struct, class... Fields>
constexpr std::size_t count_fields() {
    if constexpr (requires { Struct{Fields{}..., AnyField{}}; }) {
        return count_fields<Struct, Fields..., AnyField>();
    } else {
        return sizeof...(Fields);
    }
}

// C++20 has no structured binding of any length, so these spell out one for each length.
#define PLIANT_BIND(N, ...)          \
    if constexpr (count == (N)) {    \
        auto& [__VA_ARGS__] = value; \
        visit(__VA_ARGS__);          \
    }
#define PLIANT_TWO(P) P##0, P##1
#define PLIANT_FOUR(P) PLIANT_TWO(P##0), PLIANT_TWO(P##1)
#define PLIANT_EIGHT(P) PLIANT_FOUR(P##0), PLIANT_FOUR(P##1)
#define PLIANT_SIXTEEN(P) PLIANT_EIGHT(P##0), PLIANT_EIGHT(P##1)
#define PLIANT_BIND_2(N, ...) PLIANT_BIND(N, __VA_ARGS__) PLIANT_BIND((N) + 1, __VA_ARGS__, b)
#define PLIANT_BIND_4(N, ...) PLIANT_BIND_2(N, __VA_ARGS__) PLIANT_BIND_2((N) + 2, __VA_ARGS__, PLIANT_TWO(c))
#define PLIANT_BIND_8(N, ...) PLIANT_BIND_4(N, __VA_ARGS__) PLIANT_BIND_4((N) + 4, __VA_ARGS__, PLIANT_FOUR(d))
#define PLIANT_BIND_16(N, ...) PLIANT_BIND_8(N, __VA_ARGS__) PLIANT_BIND_8((N) + 8, __VA_ARGS__, PLIANT_EIGHT(e))
#define PLIANT_BIND_32(N, ...) PLIANT_BIND_16(N, __VA_ARGS__) PLIANT_BIND_16((N) + 16, __VA_ARGS__, PLIANT_SIXTEEN(f))

/// Calls `visit(fields...)`.
template <class Struct, class Visit>
void visit_fields(Struct& value, Visit visit) {
    constexpr std::size_t count = count_fields<std::remove_const_t<Struct>>();
    static_assert(count >= 1 && count <= 64, "visit_fields takes an aggregate of 1 to 64 fields");
    PLIANT_BIND_32(1, a)
    PLIANT_BIND_32(33, a, PLIANT_SIXTEEN(g), PLIANT_SIXTEEN(h))
}

#undef PLIANT_BIND
#undef PLIANT_TWO
#undef PLIANT_FOUR
#undef PLIANT_EIGHT
#undef PLIANT_SIXTEEN
#undef PLIANT_BIND_2
#undef PLIANT_BIND_4
#undef PLIANT_BIND_8
#undef PLIANT_BIND_16
#undef PLIANT_BIND_32

}  // namespace pliant::detail
