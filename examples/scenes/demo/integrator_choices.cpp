#include "scenes/demo/integrator_choices.hpp"

namespace demos {
namespace {

template <class Integrator>
void use(pliant::World& world) {
    world.set_integrator(Integrator{}).value();
}

}  // namespace

const std::array<IntegratorChoice, 4> integrator_choices{{
    {"euler", "Symplectic Euler", use<pliant::SymplecticEuler>},
    {"verlet", "Verlet", use<pliant::Verlet>},
    {"rk4", "RK4", use<pliant::Rk4>},
    {"xpbd", "XPBD", use<pliant::Xpbd>},
}};

}  // namespace demos
