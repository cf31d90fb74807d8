// Prints a hash for each scene. Every build of one commit must print the same. With scenes.cpp, it is a whole program.
#include <cstdio>

#include "determinism/scenes.hpp"

int main() {
    if (const pliant::Status status = pliant::check_determinism(); !status) {
        std::fprintf(stderr, "%s\n", status.error().message());
        return 1;
    }
    for (const determinism::Scene& scene : determinism::scenes()) {
        pliant::World world;
        std::printf("%s %016llx\n", scene.name, static_cast<unsigned long long>(hash_of(scene, world)));
    }
}
