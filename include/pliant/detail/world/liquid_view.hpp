#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <pliant/api/world.hpp>
#include <pliant/detail/liquid/edits.hpp>
#include <pliant/detail/liquid/packing.hpp>
#include <pliant/detail/liquid/solids.hpp>

namespace pliant {
namespace detail {

inline constexpr Error too_many_particles{ErrorCode::too_large,
                                          "liquid: that would be more than 4,000,000 particles, or rows of them"};

template <Scalar T>
Check check_liquid(const Liquid<T>* liquid) {
    return Check().that(liquid != nullptr, stale_liquid.code(), stale_liquid.message());
}

template <Scalar T>
Check check_particle(const Liquid<T>* liquid, ParticleIndex index) {
    return check_liquid(liquid).at(index).that(liquid && index < liquid->particles.size(), ErrorCode::bad_index,
                                               "particle: the index is out of range");
}

/// Adds particles at those of `places` that are in no body or collider.
template <Scalar T>
Result<std::size_t> add_where_free(State<T>& state, Liquid<T>& liquid, const std::optional<std::vector<V2<T>>>& places,
                                   const BasicParticleDef<T>& def) {
    if (!places) return too_many_particles;
    const std::size_t before = liquid.particles.size();
    for (const V2<T> place : *places) {
        if (!obstacle_at(state, place, liquid.def.filter)) add_particle(state, liquid, place, def);
    }
    return liquid.particles.size() - before;
}

template <Scalar T>
BasicVec2<T> ParticlePoints<T>::operator()(std::size_t index) const {
    const Particle<T>& particle = liquid->particles[index];
    return particle.place() - particle.travel * (1 - blend);
}

template <Scalar T>
BasicVec2<T> ParticleVelocities<T>::operator()(std::size_t index) const {
    return liquid->particles[index].velocity;
}

template <Scalar T>
Rgba ParticleColors<T>::operator()(std::size_t index) const {
    const auto& [first, second] = liquid->particles[index].color;
    const auto part = [](T value) { return static_cast<std::uint8_t>(static_cast<int>(value + T(0.5))); };
    return {part(first.x), part(first.y), part(second.x), part(second.y)};
}

}  // namespace detail

template <Scalar T, bool Writable>
detail::Viewed<detail::Liquid<T>, Writable>* BasicLiquidView<T, Writable>::liquid() const {
    return state_->liquids.kinds.find(id_);
}

template <Scalar T, bool Writable>
BasicLiquidView<T, Writable>::operator bool() const {
    return liquid() != nullptr;
}

template <Scalar T, bool Writable>
BasicLiquidDef<T> BasicLiquidView<T, Writable>::settings() const {
    return *this ? liquid()->def : BasicLiquidDef<T>{};
}

template <Scalar T, bool Writable>
std::size_t BasicLiquidView<T, Writable>::particle_count() const {
    return *this ? liquid()->particles.size() : 0;
}

template <Scalar T, bool Writable>
T BasicLiquidView<T, Writable>::area() const {
    return T(static_cast<int>(particle_count())) * detail::squared(settings().spacing);
}

template <Scalar T, bool Writable>
T BasicLiquidView<T, Writable>::mass() const {
    return area() * settings().density;
}

template <Scalar T, bool Writable>
bool BasicLiquidView<T, Writable>::is_asleep() const {
    const auto sleeps = [&](const detail::Particle<T>& particle) { return state_->liquids.is_asleep(particle); };
    return *this &&
           (!state_->liquids.is_astir || std::all_of(liquid()->particles.begin(), liquid()->particles.end(), sleeps));
}

template <Scalar T, bool Writable>
BasicEnergy<T> BasicLiquidView<T, Writable>::energy() const {
    using Precise = typename ScalarTraits<T>::Precise;
    if (!*this) return {};
    const auto gravity = detail::converted<Precise>(state_->settings.gravity * settings().gravity_scale);
    Precise kinetic = 0, gravitational = 0;
    for (const detail::Particle<T>& particle : liquid()->particles) {
        kinetic += static_cast<Precise>(length_squared(particle.velocity)) / 2;
        gravitational -= dot(gravity, particle.position);
    }
    const T each = liquid()->particle_mass();
    return {static_cast<T>(kinetic) * each, 0, static_cast<T>(gravitational) * each};
}

template <Scalar T, bool Writable>
detail::Computed<detail::ParticlePoints<T>> BasicLiquidView<T, Writable>::positions(T blend) const {
    return {{liquid(), detail::usable_blend(blend)}, particle_count()};
}

template <Scalar T, bool Writable>
detail::Computed<detail::ParticleVelocities<T>> BasicLiquidView<T, Writable>::velocities() const {
    return {{liquid()}, particle_count()};
}

template <Scalar T, bool Writable>
detail::Computed<detail::ParticleColors<T>> BasicLiquidView<T, Writable>::colors() const {
    return {{liquid()}, particle_count()};
}

template <Scalar T, bool Writable>
template <class Visit>
Status BasicLiquidView<T, Writable>::for_each_in(BasicShapeRef<T> shape, Visit visit) const {
    if (!*this) return detail::stale_liquid;
    const Result<detail::Footprint<T>> footprint = detail::Footprint<T>::of(*state_, shape, settings().spacing);
    if (!footprint) return footprint.error();
    const auto& particles = liquid()->particles;
    for (ParticleIndex i = 0; i < particles.size(); ++i) {
        if (footprint->contains(particles[i].place())) visit(i);
    }
    return {};
}

template <Scalar T, bool Writable>
Result<std::size_t> BasicLiquidView<T, Writable>::count(BasicShapeRef<T> shape) const {
    std::size_t sum = 0;
    if (const Status status = for_each_in(shape, [&](ParticleIndex) { ++sum; }); !status) return status.error();
    return sum;
}

template <Scalar T, bool Writable>
Result<std::span<ParticleIndex>> BasicLiquidView<T, Writable>::find(BasicShapeRef<T> shape,
                                                                    std::span<ParticleIndex> room) const {
    std::size_t used = 0;
    const Status status = for_each_in(shape, [&](ParticleIndex i) {
        if (used < room.size()) room[used++] = i;
    });
    if (!status) return status.error();
    return room.first(used);
}

template <Scalar T, bool Writable>
Status BasicLiquidView<T, Writable>::set_settings(const BasicLiquidDef<T>& def) const
    requires Writable
{
    if (!*this) return detail::stale_liquid;
    if (const detail::Check input = detail::validated(*state_, def, id_); input.failed()) return input.error();
    // No particle that is there already feels these two.
    liquid()->def.color = def.color;
    liquid()->def.user = def.user;
    const BasicLiquidDef<T> before = std::exchange(liquid()->def, def);
    if (before == def) return {};
    for (detail::Particle<T>& particle : liquid()->particles) {
        detail::wake_pond(*state_, particle.pond);
        particle.suspect = particle.suspect || before.filter != def.filter;
    }
    return {};
}

template <Scalar T, bool Writable>
Result<std::size_t> BasicLiquidView<T, Writable>::fill(BasicShapeRef<T> shape, const BasicParticleDef<T>& def) const
    requires Writable
{
    if (detail::Check input = detail::check_liquid(liquid()); detail::validate(input, def).failed())
        return input.error();
    const Result<detail::Footprint<T>> footprint = detail::Footprint<T>::of(*state_, shape, settings().spacing);
    if (!footprint) return footprint.error();
    if (const auto edge = footprint->crossing())
        return Error{ErrorCode::bad_shape, "fill: the closed chain crosses itself", *edge};
    const std::size_t room = limits::particles - state_->liquids.particle_count();
    return detail::add_where_free(*state_, *liquid(), detail::pack(*footprint, settings().spacing, room), def);
}

template <Scalar T, bool Writable>
Result<std::size_t> BasicLiquidView<T, Writable>::pour(const BasicSegment<T>& mouth,
                                                       const BasicParticleDef<T>& def) const
    requires Writable
{
    detail::Check input = detail::check_liquid(liquid());
    detail::validate(input, def)
        .bounded(mouth.a, "pour: the mouth must be finite and in range")
        .bounded(mouth.b, "pour: the mouth must be finite and in range")
        .that(cross(mouth.b - mouth.a, def.velocity) != 0, ErrorCode::bad_shape,
              "pour: the mouth needs a width, and the velocity must lead through it");
    if (input.failed()) return input.error();
    const std::size_t room = limits::particles - state_->liquids.particle_count();
    const auto places =
        detail::pack_stream(mouth, def.velocity, settings().spacing, state_->time, state_->settings.time_step, room);
    return detail::add_where_free(*state_, *liquid(), places, def);
}

template <Scalar T, bool Writable>
Result<ParticleIndex> BasicLiquidView<T, Writable>::add_particle(Vec position, const BasicParticleDef<T>& def) const
    requires Writable
{
    detail::Check input = detail::check_liquid(liquid());
    if (detail::validate(input, def).bounded(position, "particle: the position must be finite and in range").failed())
        return input.error();
    if (state_->liquids.particle_count() == limits::particles) return detail::too_many_particles;
    detail::add_particle(*state_, *liquid(), position, def);
    return static_cast<ParticleIndex>(particle_count() - 1);
}

template <Scalar T, bool Writable>
Result<std::size_t> BasicLiquidView<T, Writable>::drain(BasicShapeRef<T> shape) const
    requires Writable
{
    if (!*this) return detail::stale_liquid;
    const Result<detail::Footprint<T>> footprint = detail::Footprint<T>::of(*state_, shape, settings().spacing);
    if (!footprint) return footprint.error();
    return detail::remove_particles(
        *state_, *liquid(), [&](const detail::Particle<T>& particle) { return footprint->contains(particle.place()); });
}

template <Scalar T, bool Writable>
Status BasicLiquidView<T, Writable>::accelerate(BasicShapeRef<T> shape, Vec acceleration) const
    requires Writable
{
    if (detail::Check input;
        input.bounded(acceleration, "liquid: the acceleration must be finite and in range").failed())
        return input.error();
    return for_each_in(shape, [&](ParticleIndex i) {
        liquid()->particles[i].acceleration += acceleration;
        if (acceleration != Vec{}) detail::wake_pond(*state_, liquid()->particles[i].pond);
    });
}

template <Scalar T, bool Writable>
Status BasicLiquidView<T, Writable>::set_velocity(ParticleIndex particle, Vec velocity) const
    requires Writable
{
    detail::Check input = detail::check_particle(liquid(), particle);
    if (detail::validate(input, BasicParticleDef<T>{velocity}).failed()) return input.error();
    detail::Particle<T>& own = liquid()->particles[particle];
    if (std::exchange(own.velocity, velocity) != velocity) detail::wake_pond(*state_, own.pond);
    return {};
}

template <Scalar T, bool Writable>
Status BasicLiquidView<T, Writable>::set_color(ParticleIndex particle, Rgba color) const
    requires Writable
{
    if (const detail::Check input = detail::check_particle(liquid(), particle); input.failed()) return input.error();
    liquid()->particles[particle].color = detail::blendable<T>(color);
    return {};
}

}  // namespace pliant
