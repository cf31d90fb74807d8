#pragma once

#include <algorithm>
#include <cstddef>

#include <vector>

#include <pliant/detail/state/edits.hpp>

// Changes to a running body's rest shape, mass and material. The input has been checked.

namespace pliant::detail {

/// Calls `visit(offset)` for each point that rides on the body.
template <Scalar T, class Visit>
void for_each_rider(State<T>& state, BodyId id, Visit visit) {
    for (const GrabId grab : state.bodies[id].grabs) visit(state.grabs[grab].offset);
    for (const JointId joint : state.bodies[id].joints) {
        for (Anchor<T>& anchor : state.joints[joint].anchors) {
            if (anchor.body == id) visit(anchor.offset);
        }
    }
}

template <Scalar T, class Visit>
void for_each_record(Body<T>& body, Visit visit) {
    for (const SpringId id : body.springs.keys()) visit(body.springs[id]);
    std::for_each(body.triangles.begin(), body.triangles.end(), visit);
    std::for_each(body.bends.begin(), body.bends.end(), visit);
}

/// Makes `rest` the rest shape, which is `growth` times the size of the old one. What was strained at rest stays so,
/// and the frequency stays the same. Leaves the old shape in `rest`.
template <Scalar T>
void set_rest_shape(State<T>& state, BodyId id, std::vector<V2<T>>& rest, T growth) {
    Body<T>& body = state.bodies[id];
    const V2<T>* before = body.masses.rest.data();
    const V2<T>* after = rest.data();
    const auto follow = [&](auto& record, T scale) {
        record.rest += record.measure(after).error - record.measure(before).error * scale;
        record.dent *= scale;
    };
    for (const SpringId spring : body.springs.keys()) {
        follow(body.springs[spring], growth);
        body.springs[spring].rest = greater(body.springs[spring].rest, T(0));
    }
    for (Record<Triangle, T>& triangle : body.triangles) {
        follow(triangle, growth * growth);
        triangle.stiffness /= growth * growth;
        triangle.damping /= growth * growth;
    }
    for (Record<Bend, T>& bend : body.bends) {
        bend.rest = wrapped(bend.rest + turn_at(bend.masses, after) - turn_at(bend.masses, before));
        bend.stiffness *= growth * growth;
        bend.damping *= growth * growth;
    }
    for (const LinkId link_id : body.links) {
        Link<T>& link = state.links[link_id];
        const auto [a, b] = link.ends;
        if (a.body != b.body) continue;
        const T excess = link.length - length(before[a.mass] - before[b.mass]);
        link.length = greater(length(after[a.mass] - after[b.mass]) + excess * growth, T(0));
    }
    body.area_stiffness /= growth * growth;
    body.scale *= growth;
    for (T& radius : body.masses.radius) radius *= growth;
    for_each_rider(state, id, [&](V2<T>& offset) { offset *= growth; });
    std::swap_ranges(rest.begin(), rest.end(), body.masses.rest.begin());
    mark_changed(body);
    prepare_shape(state, body);
}

/// Scales the joints, and the links to other bodies, of which a body is the first end.
template <Scalar T>
void grow_ties(State<T>& state, BodyId id, T growth) {
    for (const LinkId link : state.bodies[id].links) {
        const auto [first, second] = state.links[link].ends;
        if (first.body == id && second.body != id) state.links[link].length *= growth;
    }
    for (const JointId joint : state.bodies[id].joints) {
        if (state.joints[joint].owner() == id) state.joints[joint].grow(growth);
    }
}

/// Scales `points`, one for each mass of the body, so that its rings would enclose `area`.
template <Scalar T>
void fit_area(const Body<T>& body, std::vector<V2<T>>& points, T area) {
    const T now = area_within(body, points);
    if (now <= 0) return;
    const T factor = square_root(area / now);
    for (V2<T>& point : points) point *= factor;
}

template <Scalar T>
void start_morph(Body<T>& body, T seconds) {
    body.morph.rest = body.masses.rest;
    body.morph.seconds = seconds;
    body.morph.growth = 1;
    body.morph.keeps_area = body.morph.is_shared = false;
    wake(body);
}

template <Scalar T>
void grow(Body<T>& body, T factor, T seconds) {
    Morph<T>& morph = body.morph;
    if (morph.rest.empty() && factor == 1) return;
    if (morph.rest.empty()) start_morph(body, seconds);
    for (V2<T>& point : morph.rest) point *= factor;
    morph.seconds = seconds;
    morph.growth *= factor;
    morph.keeps_area = false;
}

/// Takes one step toward the shape that the body is growing or morphing to.
template <Scalar T>
void advance_morph(State<T>& state, BodyId id, std::vector<V2<T>>& scratch) {
    Body<T>& body = state.bodies[id];
    Morph<T>& morph = body.morph;
    const T dt = state.settings.time_step;
    const bool is_last = morph.seconds - dt < dt / 2;
    const T share = is_last ? T(1) : dt / morph.seconds;
    scratch.resize(morph.rest.size());
    for (std::size_t i = 0; i < scratch.size(); ++i) scratch[i] = lerp(body.masses.rest[i], morph.rest[i], share);
    if (morph.keeps_area) fit_area(body, scratch, body.prepared.rings.rest);

    const T growth = 1 + (morph.growth - 1) * share;
    morph.change = body.prepared.shape.offsets;
    set_rest_shape(state, id, scratch, growth);
    for (std::size_t i = 0; i < morph.change.size(); ++i)
        morph.change[i] = body.prepared.shape.offsets[i] - morph.change[i];
    if (morph.is_shared) grow_ties(state, id, growth);
    morph.growth /= growth;
    morph.seconds -= dt;
    if (is_last) morph.rest.clear();
    // Nothing can stop a rigid body from growing into what it has no room in.
    body.history.suspect = body.history.suspect || body.rigid;
}

template <Scalar T>
void scale_stiffness(Body<T>& body, T factor) {
    for_each_record(body, [&](auto& record) { record.stiffness *= factor; });
    body.area_stiffness *= factor;
    for (T& stiffness : body.strongest) stiffness *= factor;
    body.material.reset();
    if (body.elasticity) body.elasticity->youngs_modulus *= factor;
    mark_changed(body);
}

template <Scalar T>
void set_mass(State<T>& state, Body<T>& body, T mass) {
    const T factor = mass / body.prepared.mass;
    for (T& own : body.masses.mass) own *= factor;
    for (T& inverse : body.masses.inverse_mass) inverse /= factor;
    for_each_record(body, [&](auto& record) { record.damping *= factor; });
    body.pressure *= factor;
    scale_stiffness(body, factor);
    prepare_shape(state, body);
}

/// Measures a solid's frequency, and damps that wobble by `damping_ratio`. Its masses are prepared. The viscosity suits
/// a mesh of `mass_count` masses.
template <Scalar T>
void damp_solid(Body<T>& body, T damping_ratio, std::size_t mass_count) {
    Body<T> loose = body;
    for (std::size_t i = 0; i < loose.masses.size(); ++i) loose.masses.inverse_mass[i] = 1 / loose.masses.mass[i];
    loose.prepared.pinned = false;
    loose.solid_lag = tick<T>;
    const Mode<T> mode = Preparer<T>().wobble_of(loose).whole;
    body.frequency = greater(mode.frequency(), tiny<T>);

    const T count = T(static_cast<int>(mass_count));
    const T rate = square_root(body.elasticity->youngs_modulus / body.prepared.mass) * square_root(count);
    const auto [lag, wobble_damping] = share_damping<T>({body.frequency, damping_ratio}, rate);
    // Only a part of a solid's stiffness has viscosity.
    const T viscous_share = mode.damping / greater(mode.stiffness, tiny<T>);
    body.solid_lag = lag / greater(viscous_share, T(1));
    body.wobble_damping = wobble_damping + (lag - body.solid_lag * viscous_share) * squared(2 * pi<T> * body.frequency);
}

/// The body has a frequency. The damping is shared out as the builders do it.
template <Scalar T>
void set_material(State<T>& state, Body<T>& body, const BasicMaterial<T>& material) {
    const T factor = squared(frequency_of(material) / body.frequency);
    body.frequency = frequency_of(material);
    scale_stiffness(body, factor);
    body.shape_stiffness *= factor;
    if (body.elasticity) return damp_solid(body, material.damping_ratio, body.masses.size());

    T square_rate = 0;
    for (const SpringId id : body.springs.keys()) {
        const Record<Stretch, T>& spring = body.springs[id];
        square_rate = greater(square_rate, spring.stiffness / greater(body.masses.mass[spring.masses[0]],
                                                                      body.masses.mass[spring.masses[1]]));
    }
    const auto [lag, wobble_damping] = share_damping(material, square_root(square_rate));
    for_each_record(body, [&](auto& record) { record.damping = lag * record.stiffness; });
    const Surface<T>& surface = body.prepared.surface;
    const bool is_rope = surface.ring_edges == 0 && !surface.edges.empty();
    // A rope must swing freely, and springs don't damp a wobble that shape matching makes.
    const T all_of_it = 2 * material.damping_ratio * angular_frequency(material);
    body.wobble_damping = is_rope ? 0 : body.shape_stiffness > 0 ? all_of_it : wobble_damping;
    prepare_shape(state, body);
}

}  // namespace pliant::detail
