#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <utility>

#include <pliant/detail/solver/dynamics.hpp>

// Dents a body through its substeps, and then notes in its records what it has suffered.

namespace pliant::detail {

template <Scalar T>
void wear_down(Body<T>& body, const V2<T>* x, T h) {
    Prepared<T>& parts = body.prepared;
    if (body.def.tearing_strain) note_peaks(parts.solid, parts.solid_wear, x);
    if (!body.def.plasticity) return note_peaks(parts.springs, parts.spring_wear, x);
    const T kept = decay(body.def.plasticity->repair_rate, h);
    give_way(parts.springs, parts.spring_wear, x, kept);
    give_way(parts.triangles, parts.triangle_wear, x, kept);
    give_way(parts.solid, parts.solid_wear, x, *body.def.plasticity, kept);
}

/// A body yields where its forces are found, or those would pass the yield. That is `lead` seconds on from `x`. The
/// matrix of a body that flows could not hold any other forces in check, so these then last for the whole substep.
template <Scalar T>
void wear_down_ahead(Body<T>& body, const V2<T>* x, const V2<T>* v, T h, T lead, IntegratorScratch<T>& scratch) {
    const std::size_t count = body.masses.size();
    ImplicitStep<T>& step = scratch.implicit;
    if (!step.body && (lead == 0 || !body.def.plasticity)) return wear_down(body, x, h);
    for (auto* array : {&scratch.flow_x, &scratch.flow_v}) array->resize(greater(array->size(), count));
    V2<T>* ahead = scratch.flow_x.data();
    if (step.body) {
        step.flows = overload_of(body, x, v, step.weights) > 1;
        if (step.flows) step.glance += lead;
        anticipate(step, x, v, ahead);
    } else {
        combine(ahead, x, v, lead, count);
    }
    wear_down(body, ahead, h);
    if (!step.flows) return;
    std::copy_n(v, count, scratch.flow_v.data());
    refresh(body, ahead, v, step.weights, scratch.linear);
}

/// Copies the rest values back to the records, and calls `visit(record, slot, peak tension)` for each.
template <Element E, Scalar T, class Records, class Visit>
void record_wear(Batches<E, T>& batches, Wear<T>& wear, Records& records, Visit visit) {
    for (std::size_t i = 0; i < wear.count; ++i) {
        const std::size_t lane = i % width;
        Batch<E, T>& batch = batches.list[i / width];
        WearBatch<T>& own = wear.list[i / width];
        Record<E, T>& record = records[own.source[lane]];
        batch.damping[lane] = record.damping;
        record.rest = batch.rest[lane];
        record.dent = record.rest - own.undented[lane];
        visit(record, own.source[lane], std::exchange(own.peak[lane], T(0)) * batch.stiffness[lane]);
    }
}

/// A spring's load as a multiple of what it can bear.
template <Scalar T>
T load_on(const Body<T>& body, const Record<Stretch, T>& spring, T tension) {
    const T by_force = spring.breaks ? tension / greater(spring.breaking_tension, tiny<T>) : T(0);
    const T undented = spring.rest - spring.dent;
    if (!body.def.tearing_strain || undented <= 0 || spring.stiffness <= 0) return by_force;
    return greater(by_force, (tension / spring.stiffness + spring.dent) / (undented * *body.def.tearing_strain));
}

/// Likewise for a solid, whose sides bear the loads. Returns whether it is dented.
template <Scalar T>
bool record_solid_wear(Body<T>& body) {
    bool is_dented = false;
    for (std::size_t i = 0; !body.prepared.solid_wear.empty() && i < body.triangles.size(); ++i) {
        SolidWear<T>& wear = body.prepared.solid_wear[i / width];
        Record<Triangle, T>& triangle = body.triangles[i];
        body.prepared.solid.list[i / width].flowing[i % width] = 0;
        triangle.shear_dent = wear.dent[i % width];
        is_dented = is_dented || length(triangle.shear_dent) > Tuning<T>::least_dent;
        for (std::size_t side = 0; body.def.tearing_strain && side < 3; ++side) {
            const std::array ends{triangle.masses[side], triangle.masses[(side + 1) % 3]};
            const T rest = greater(length(body.masses.rest[ends[0]] - body.masses.rest[ends[1]]), tiny<T>);
            const T strain = square_root(std::exchange(wear.peak[side][i % width], T(0))) / rest - 1;
            if (strain > *body.def.tearing_strain)
                body.overloads.push_back({strain / *body.def.tearing_strain, none, ends});
        }
    }
    return is_dented;
}

template <Scalar T>
void record_damage(Body<T>& body, T time_step) {
    Prepared<T>& parts = body.prepared;
    const bool is_sheared = record_solid_wear(body);
    record_wear(parts.triangles, parts.triangle_wear, body.triangles, [](const auto&... /*unused*/) {});
    record_wear(parts.springs, parts.spring_wear, body.springs, [&](const auto& spring, std::uint32_t slot, T tension) {
        if (const T load = load_on(body, spring, tension); load > 1)
            body.overloads.push_back({load, slot, spring.masses});
    });
    const T deepest = deepest_dent(body);
    relax_shape(body, deepest);
    // The next step must follow from the records alone, as it does in a world that was loaded.
    if (body.def.plasticity) parts.effective_mass.outdate();
    if (body.history.respite > 0) body.overloads.clear();
    body.history.respite = greater(body.history.respite - time_step, T(0));
    const bool is_dented = is_sheared || deepest > Tuning<T>::least_dent;
    body.history.mending = is_dented && body.def.plasticity && body.def.plasticity->repair_rate > 0;
}

}  // namespace pliant::detail
