// For other platforms. Emscripten 3.1 with Clang 16 never calls a `main` that takes arguments.
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

int main() {
    return doctest::Context().run();
}
