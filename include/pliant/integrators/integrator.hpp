#pragma once

#include <atomic>
#include <concepts>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>

#include <pliant/integrators/substep.hpp>

namespace pliant {

/// A copyable value with settings and no history. Contacts and links are solved outside it. It may declare:
///
/// - `stability_limit`: the greatest angular frequency times substep length that it is stable at. The default is 2.
/// - `moves_at_final_velocity`: true if each mass moves by exactly its new velocity times the substep length,
///   which spares the world a second pass over the contacts.
template <class I, class T>
concept Integrator =
    std::copy_constructible<I> && requires(const I& integrator, Substep<T>& substep) { integrator.advance(substep); };

struct SymplecticEuler;
struct Verlet;
struct Rk4;
struct Xpbd;

namespace detail {

/// As a saved world names it.
enum class IntegratorKind : std::uint8_t { own, symplectic_euler, verlet, rk4, xpbd };

template <class I>
inline constexpr IntegratorKind kind_of = std::same_as<I, SymplecticEuler> ? IntegratorKind::symplectic_euler
                                          : std::same_as<I, Verlet>        ? IntegratorKind::verlet
                                          : std::same_as<I, Rk4>           ? IntegratorKind::rk4
                                          : std::same_as<I, Xpbd>          ? IntegratorKind::xpbd
                                                                           : IntegratorKind::own;

/// Holds any integrator. Copies share it, which is safe because it never changes.
template <Scalar T>
class AnyIntegrator {
public:
    template <class I>
        requires(!std::same_as<I, AnyIntegrator>) && Integrator<I, T>
    explicit AnyIntegrator(I integrator) : kind(kind_of<I>) {
        if constexpr (requires { integrator.stability_limit; }) stability_limit = T(integrator.stability_limit);
        if constexpr (requires { integrator.moves_at_final_velocity; }) {
            moves_at_final_velocity = integrator.moves_at_final_velocity;
        }
        object_ = std::make_shared<const I>(std::move(integrator));
        advance_ = [](const void* object, Substep<T>& substep) { static_cast<const I*>(object)->advance(substep); };
    }

    // Moving would leave a world that can't step, so a move copies.
    AnyIntegrator(const AnyIntegrator&) = default;
    AnyIntegrator& operator=(const AnyIntegrator&) = default;
    ~AnyIntegrator() = default;

    void advance(const Body<T>& body, BasicVec2<T> gravity, T h, BasicVec2<T>* x, BasicVec2<T>* v,
                 IntegratorScratch<T>& scratch) const {
        Substep<T> substep(body, gravity, h, x, v, scratch);
        advance_(object_.get(), substep);
    }

    IntegratorKind kind;
    T stability_limit = 2;
    bool moves_at_final_velocity = false;
    /// For `state_hash`, which fills it in once. 0 until then.
    std::shared_ptr<std::atomic<std::uint32_t>> signature = std::make_shared<std::atomic<std::uint32_t>>(0U);

private:
    std::shared_ptr<const void> object_;
    void (*advance_)(const void*, Substep<T>&) = nullptr;
};

}  // namespace detail
}  // namespace pliant
