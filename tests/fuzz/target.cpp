// libFuzzer's entry. tests/fuzz/run builds and runs it.
#include <cstddef>
#include <cstdio>
#include <cstdlib>

#include "fuzz/play.hpp"

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* bytes, std::size_t size) {
    if (const char* const promise = fuzz::play({bytes, size}).broken_promise) {
        std::fprintf(stderr, "pliant: %s\n", promise);
        std::abort();
    }
    return 0;
}
