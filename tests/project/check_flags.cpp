// Prints what check_determinism says of the flags that this file is built with.
#include <cstdio>

#include <pliant/math/determinism.hpp>

int main() {
    const pliant::Status status = pliant::check_determinism();
    std::puts(status ? "safe" : status.error().message());
}
