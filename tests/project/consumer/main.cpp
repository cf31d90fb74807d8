#include <cstdio>

#include "drop.hpp"

int main() {
    const float height = drop_blob({0, 1}).y;
    std::printf("the blob's center is at y = %.3f\n", static_cast<double>(height));
    const bool rests_on_the_floor = height > 0.3f && height < 0.6f;
    return rests_on_the_floor ? 0 : 1;
}
