#pragma once

#include <cstddef>
#include <optional>
#include <span>
#include <vector>

#include <pliant/detail/saving/audit.hpp>
#include <pliant/detail/saving/envelope.hpp>
#include <pliant/detail/saving/trees.hpp>
#include <pliant/detail/state/prepare.hpp>
#include <pliant/integrators/integrator.hpp>

// A state to bytes, and back.

namespace pliant::detail {

template <Scalar T>
std::vector<std::byte> write_state(const State<T>& state, IntegratorKind integrator, bool with_history) {
    constexpr std::size_t usual_size = 28 * sizeof(T);  // For each mass. Growing would cost as much as writing.
    std::size_t masses = state.liquids.particle_count();
    for (const BodyId id : state.bodies.keys()) masses += state.bodies[id].masses.size();
    Archive<T, ByteWriter> io({}, with_history ? std::optional(ByteWriter()) : std::nullopt);
    io.records.reserve(masses * usual_size);
    io(integrator, state);
    write_trees(io, state);
    return seal<T>({io.records.written(), io.past ? std::optional(io.past->written()) : std::nullopt});
}

/// Into a new state, which is of no use after an error. Returns the integrator that it had.
template <Scalar T>
Result<IntegratorKind> read_state(std::span<const std::byte> bytes, State<T>& state) {
    const Result<Sections> sections = unseal<T>(bytes);
    if (!sections) return sections.error();
    Archive<T, ByteReader> io(ByteReader(sections->records), std::optional<ByteReader>(sections->history));
    IntegratorKind integrator{};
    io(integrator, state);
    const auto is_used_up = [](const ByteReader& in) { return !in.is_overrun() && in.left() == 0; };
    io.expect(is_used_up(io.records), misfit);
    io.expect(integrator <= IntegratorKind::xpbd, "load: its integrator is of no known kind");
    if (!io.check.failed()) Audit<T>(state, io.check).run();
    if (!io.check.failed() && io.past) {
        read_trees(io, state);
        io.expect(is_used_up(*io.past), misfit);
    }
    if (io.check.failed()) return io.check.error();

    Preparer<T> preparer;
    for (const BodyId id : state.bodies.keys()) preparer.resume(state, state.bodies[id]);
    if (!io.past) plant_trees(state);
    state.contact_index.rebuild(state.contacts, state.bodies.slot_count(), state.colliders.slot_count());
    return integrator;
}

}  // namespace pliant::detail
