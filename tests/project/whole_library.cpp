// All of the library, instantiated for float and double behind the macros of <windows.h>. It is only compiled.
#include "standard_headers.hpp"

#if defined(__SSE2__)
#include <immintrin.h>
#endif

// NOLINTBEGIN(readability-identifier-naming)
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
// NOLINTEND(readability-identifier-naming)

#include "every_header.hpp"

#include "every_class.hpp"
