// The step once more, for processors with AVX2. avx2.cmake hides all of this file's symbols but these two.
#include <algorithm>
#include <array>

#include <pliant/api/instances.hpp>
#include <pliant/detail/solver/substep.hpp>
#include <pliant/detail/world/step.hpp>

#ifndef __clang_analyzer__  // clang-tidy sees the same code in substep.cpp.
PLIANT_SUBSTEP_INSTANCES(template, float)
#endif

namespace pliant::detail {

void step_avx2(Engine<float>& engine, State<float>& state) {
    // The world's integrator was compiled without AVX2. If it is built in, this file has its like.
    using Any = AnyIntegrator<float>;
    static const std::array own{Any(SymplecticEuler{}), Any(Verlet{}), Any(Rk4{}), Any(Xpbd{})};
    const auto* const like = std::ranges::find(own, engine.integrator.kind, &Any::kind);
    step_with(engine, state, like == own.end() ? engine.integrator : *like);
}

void reserve_avx2(Engine<float>& engine, const Capacity& capacity) {
    stepper_of(engine).reserve(capacity);
}

}  // namespace pliant::detail
