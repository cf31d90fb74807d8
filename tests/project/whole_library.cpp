// All of the library, instantiated for float and double behind the macros of <windows.h>. It is only compiled.
#include "standard_headers.hpp"

#if defined(__SSE2__)
#include <immintrin.h>
#elif defined(__aarch64__)
#include <arm_neon.h>
#endif

// NOLINTBEGIN(readability-identifier-naming)
#define min(a, b) (((a) < (b)) ? (a) : (b))
#define max(a, b) (((a) > (b)) ? (a) : (b))
#define near
#define far
#define small char
#define interface struct
// NOLINTEND(readability-identifier-naming)

#include "every_header.hpp"

#include "every_class.hpp"

// Instantiating a class leaves out its member templates, and the free functions.
template <class T>
void call_function_templates() {
    using namespace pliant;
    BasicWorld<T> world;

    world.set_integrator(SymplecticEuler{}).value();
    world.set_integrator(Verlet{}).value();
    world.set_integrator(Rk4{}).value();
    world.set_integrator(Xpbd{}).value();

    world.add_collider(BasicAabb<T>{}).value();
    world.add_collider(BasicSegment<T>{}).value();
    world.add_collider(BasicCircle<T>{}).value();
    world.add_collider(BasicCapsule<T>{}).value();
    world.add_collider(BasicPolygon<T>{}).value();
    world.add_collider(BasicChain<T>{}).value();

    for (auto shape : {blob<T>(), box<T>(), sheet<T>(), rope<T>(), ring<T>(), disc<T>(), crate<T>(), ball<T>()}) {
        tie_all(shape.value(), [](T distance) { return 1 / distance; }).value();
    }

    polyomino<T>({"#"}).value();
    trace<T>({}, {}).value();

    BasicClock<T>{}.advance(world, 1, [] {}).value();
    run_for(world, 1).value();
    static_cast<void>(state_hash(world));

    std::vector<BasicVec2<T>> curve;
    write_curve(world.body({}).outline(), curve).value();
}

template void call_function_templates<float>();
template void call_function_templates<double>();
