// All of the library, instantiated for double behind the macros of <windows.h>, Qt and Unreal.
// It is only compiled. pliant::compiled has the same warnings on, for float.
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
#define slots
#define signals public
#define emit
#define foreach(item, list) for (auto each : (list))
#define forever for (;;)
#define check(condition) \
    { static_cast<void>(condition); }
#define verify(condition) \
    { static_cast<void>(condition); }
#define ensure(condition) (condition)
#define PI 3.1415927f
// NOLINTEND(readability-identifier-naming)

#include "every_header.hpp"

#include "every_class.hpp"

PLIANT_INSTANTIATE(double);

// These take a game's own types, so no list has them.
template <class T>
void call_function_templates() {
    using namespace pliant;
    BasicWorld<T> world;

    world.set_integrator(SymplecticEuler{}).value();
    world.set_integrator(Verlet{}).value();
    world.set_integrator(Rk4{}).value();
    world.set_integrator(Xpbd{}).value();

    BasicBlueprint<T> shape;
    tie_all(shape, [](T distance) { return 1 / distance; }).value();
    BasicClock<T>{}.advance(world, 1, [] {}).value();

    std::vector<BasicVec2<T>> curve;
    write_curve(world.body({}).outline(), curve).value();
}

template void call_function_templates<double>();
