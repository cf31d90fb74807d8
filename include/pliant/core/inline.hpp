#pragma once

#ifdef __has_feature
#if __has_feature(address_sanitizer)
#define PLIANT_SANITIZED
#endif
#endif

// For the few tiny functions that kernels are made of: a vector that crosses a real call goes through memory.
#if defined(_MSC_VER) && !defined(__clang__)
#define PLIANT_INLINE __forceinline
#define PLIANT_FLATTEN
#elif defined(__SANITIZE_ADDRESS__) || defined(PLIANT_SANITIZED)
// Instrumenting kernels after they are inlined takes minutes.
#define PLIANT_INLINE inline
#define PLIANT_FLATTEN
#else
#define PLIANT_INLINE __attribute__((always_inline)) inline
#define PLIANT_FLATTEN __attribute__((flatten))
#endif
