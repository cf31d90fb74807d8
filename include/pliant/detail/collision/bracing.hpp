#pragma once

#include <cstdint>
#include <vector>

#include <pliant/detail/collision/touch.hpp>

// A light soft body caught under a much heavier one would be pressed flat and inside out. Past some strain it braces:
// to whatever it touches it shows a multiple of its mass, and so of its stiffness. Its own motion, and therefore its
// stability, is unchanged, and its gravity is divided by as much so that it weighs the same.

namespace pliant::detail {

template <Scalar T>
class Bracing {
public:
    void begin_step(Island<T>& island) {
        candidates_.clear();
        for (Actor<T>& actor : island.actors) {
            const Body<T>& body = *actor.body;
            const bool outweighed = actor.heaviest_near > Tune::bracing_mass_ratio * body.prepared.mass;
            if (island.state->settings.bracing && outweighed && !actor.stiff && body.prepared.rings.rest > 0) {
                candidates_.push_back(&actor);
                set_weights(island.nodes, actor);
            } else {
                actor.body->history.bracing = 1;
            }
        }
        if (!candidates_.empty()) squeezes_.resize(island.actors.size());
    }

    void end_substep(Island<T>& island, const std::vector<Touch<T>>& touches) {
        if (candidates_.empty()) return;
        const auto squeeze_of = [&](const Actor<T>* actor) -> Squeeze& {
            return squeezes_[island.actor_of[actor->id.index]];
        };
        for (const Actor<T>* actor : candidates_) squeeze_of(actor) = {};
        for (const Touch<T>& touch : touches) {
            squeeze_of(touch.pair->first).add(touch.normal, touch.normal_push);
            if (touch.pair->second) squeeze_of(touch.pair->second).add(-touch.normal, touch.normal_push);
        }
        for (Actor<T>* actor : candidates_) {
            T& bracing = actor->body->history.bracing;
            // A hit from one side keeps its momentum exactly: only a body that is caught between two things braces.
            if (actor->broken || (bracing == 1 && !squeeze_of(actor).is_opposed())) continue;
            const T excess = greater(strain(island.nodes, *actor) - Tune::bracing_strain, T(0)) / Tune::bracing_scale;
            bracing = lesser(1 + excess * excess * excess, actor->heaviest_near / actor->body->prepared.mass);
            set_weights(island.nodes, *actor);
        }
    }

private:
    using Tune = Tuning<T>;

    struct Squeeze {
        V2<T> net{};
        T gross = 0;

        void add(V2<T> normal, T push) {
            net += normal * push;
            gross += push;
        }
        [[nodiscard]] bool is_opposed() const { return 2 * length(net) < gross; }
    };

    /// The loss of area or the greatest change of an outline edge's length, as a share of that at rest.
    static T strain(const Nodes<T>& nodes, const Actor<T>& actor) {
        const Prepared<T>& parts = actor.body->prepared;
        const V2<T>* x = &nodes.x[actor.first];
        const V2<T>* rest = parts.shape.offsets.data();
        T worst = 1 - measure(parts.rings, x).area / parts.rings.rest;
        for (std::size_t i = 0; i < parts.surface.ring_edges; ++i) {
            const SurfaceEdge& edge = parts.surface.edges[i];
            const T square_ratio =
                length_squared(x[edge.b] - x[edge.a]) / greater(length_squared(rest[edge.b] - rest[edge.a]), tiny<T>);
            worst = greater(worst, absolute(square_ratio - 1) / 2);
        }
        return worst;
    }

    static void set_weights(Nodes<T>& nodes, const Actor<T>& actor) {
        const T share = 1 / actor.body->history.bracing;
        for (std::uint32_t i = 0; i < actor.count; ++i)
            nodes.weight[actor.first + i] = actor.body->masses.inverse_mass[i] * share;
    }

    std::vector<Actor<T>*> candidates_;
    std::vector<Squeeze> squeezes_;  ///< By actor.
};

}  // namespace pliant::detail
