#pragma once

#include <concepts>
#include <type_traits>

#include <pliant/api/scalar.hpp>

// What the declarations in this folder need to keep their implementation out of sight. None of it is for games.

namespace pliant {

template <Scalar T>
class BasicWorld;

namespace detail {

template <Scalar T>
struct State;
template <Scalar T>
struct Body;
template <Scalar T>
struct Collider;
template <Scalar T>
struct Link;
template <Scalar T>
struct Joint;
class Check;
class MassSets;

/// `Value`, but const for a view that only reads.
template <class Value, bool Writable>
using Viewed = std::conditional_t<Writable, Value, const Value>;

template <Scalar T, bool Writable>
using StatePointer = Viewed<State<T>, Writable>*;

/// A value whose type is defined elsewhere. It stays at one address for life, even when it is assigned to, and a move
/// leaves a default value behind.
template <class Value>
class Indirect {
public:
    Indirect();
    Indirect(const Indirect& other);
    Indirect(Indirect&& other) noexcept;
    Indirect& operator=(const Indirect& other);
    Indirect& operator=(Indirect&& other) noexcept;
    ~Indirect();

    [[nodiscard]] Value* get() { return value_; }
    [[nodiscard]] const Value* get() const { return value_; }
    Value& operator*() { return *value_; }
    const Value& operator*() const { return *value_; }
    Value* operator->() { return value_; }
    const Value* operator->() const { return value_; }

private:
    Value* value_;
};

template <class Signature>
class FunctionRef;

/// Lets compiled code call a game's own function, which must outlive this.
template <class Returned, class... Arguments>
class FunctionRef<Returned(Arguments...)> {
public:
    template <std::invocable<Arguments...> Function>
        requires(!std::same_as<std::remove_const_t<Function>, FunctionRef>)
    FunctionRef(Function& function)
        : function_(&function), call_([](const void* erased, Arguments... arguments) {
              return static_cast<Returned>((*static_cast<Function*>(const_cast<void*>(erased)))(arguments...));
          }) {}

    Returned operator()(Arguments... arguments) const { return call_(function_, arguments...); }

private:
    const void* function_;
    Returned (*call_)(const void*, Arguments...);
};

/// Opens a world to the library's own free functions.
struct Inside {
    template <class World>
    static auto& state(World& world) {
        return *world.state_;
    }
    template <class World>
    static const auto& integrator(const World& world) {
        return world.engine_->integrator;
    }
    template <class World, class Any>
    static auto use_integrator(World& world, const Any& integrator) {
        return world.use_integrator(integrator);
    }
};

}  // namespace detail

}  // namespace pliant
