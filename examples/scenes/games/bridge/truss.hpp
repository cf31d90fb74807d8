#pragma once

#include <vector>

#include "scenes/games/bridge/gorge.hpp"

namespace demos::bridge {

/// What a click would build.
struct Plan {
    Vec2 point{};
    bool is_deck = false;
    std::vector<pliant::MassRef> neighbors{};  ///< Empty where there is no room.

    /// A point on one beam would only dangle.
    [[nodiscard]] bool is_sound() const { return neighbors.size() >= 2; }
};

/// Points and the beams between them. The points at the height of the road are the deck, which the truck drives on. The
/// others are the frame, which it passes.
class Truss {
public:
    Truss(pliant::World& world, float beam_stiffness);

    [[nodiscard]] Plan plan(Vec2 cursor) const;
    void build(const Plan& plan);
    /// Takes back the newest point, if there is one.
    void undo();
    /// Turns the beams that broke in the last steps into splinters.
    void splinter();

    [[nodiscard]] int point_count() const { return static_cast<int>(built_.size()); }
    /// That of the beam nearest to snapping, from 0 to 1.
    [[nodiscard]] float greatest_load() const;

    void paint(Canvas& canvas, float blend) const;
    void paint_plan(Canvas& canvas, const Plan& plan, float blend) const;

private:
    [[nodiscard]] Vec2 place_of(pliant::MassRef point, float blend = 1) const;

    pliant::World& world_;
    float beam_stiffness_;
    pliant::BodyId deck_;
    pliant::BodyId frame_;
    std::vector<pliant::MassRef> built_;
    std::vector<pliant::BodyId> splinters_;
};

}  // namespace demos::bridge
