#pragma once

// Picks the instruction set. Kernels live in a namespace named after it, so that files compiled with different
// flags never share one kernel's symbol. Define PLIANT_NO_SIMD to force plain scalar code.

#if !defined(PLIANT_NO_SIMD) && defined(__AVX2__)
#define PLIANT_AVX2
#define PLIANT_SSE2
#define PLIANT_TARGET avx2
#elif !defined(PLIANT_NO_SIMD) && (defined(__SSE2__) || defined(_M_X64) || (defined(_M_IX86_FP) && _M_IX86_FP >= 2))
#define PLIANT_SSE2
#define PLIANT_TARGET sse2
#elif !defined(PLIANT_NO_SIMD) && (defined(__aarch64__) || defined(_M_ARM64))
// 32-bit NEON is left out: it has no exact division or root, and flushes tiny numbers to zero.
#define PLIANT_NEON
#define PLIANT_TARGET neon
#elif !defined(PLIANT_NO_SIMD) && defined(__wasm_simd128__)
#define PLIANT_WASM
#define PLIANT_TARGET wasm
#else
#define PLIANT_TARGET one_lane
#endif
