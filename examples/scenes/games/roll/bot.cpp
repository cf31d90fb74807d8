#include "scenes/games/roll/bot.hpp"

#include <cmath>

#include "scenes/games/roll/level.hpp"
#include "scenes/ordering.hpp"

namespace demos::roll {

Input find_way_home(const pliant::World& world, std::span<const pliant::BodyId> pieces) {
    Input input;
    if (pieces.empty()) return input;
    const auto x_of = [&](pliant::BodyId id) { return world.body(id).center().x; };
    const pliant::ConstBodyView last = world.body(least_by(pieces, x_of));
    const float x = last.center().x;
    const auto is_between = [x](float from, float to) { return x > from && x < to; };

    const bool must_divide = is_between(tunnel.lower.x - 2, tunnel.lower.x) && pieces.size() == 1;
    const bool must_assemble = x > tunnel.upper.x + 1 && pieces.size() > 1;
    // Pieces can jam in the mouth of the tunnel. Rocking shakes them loose.
    const bool rocks = is_between(tunnel.lower.x - 3, tunnel.upper.x) && std::fmod(world.time(), 4.0f) > 3.5f;
    // A bounce must not carry it past the last ground to jump from.
    const bool brakes = is_between(chasm.lower.x - 3, chasm.lower.x) && last.bounds().upper.y < roof.lower.y - 0.3f &&
                        last.velocity().x > 1;
    const bool backs_off = rocks || brakes;
    input.pressed.set(Key::d, must_divide);
    input.held.set(Key::a, must_assemble);
    input.held.set(Key::right, !must_assemble && !backs_off && x < doorway.center.x);
    input.held.set(Key::left, backs_off || x > doorway.center.x);

    const bool before_ditch = is_between(ditch.lower.x - 1.2f, ditch.lower.x + 0.3f);
    const bool before_cliff = is_between(ice_cliff.lower.x - 2.2f, ice_cliff.lower.x) && !must_assemble;
    const bool before_chasm = is_between(chasm.lower.x - 3, chasm.lower.x);
    input.held.set(Key::space, before_ditch || before_cliff || before_chasm);
    input.held.set(Key::s, is_between(roof.lower.x, chasm.upper.x + 0.5f) && last.center().y > chasm.upper.y + 1.5f);
    return input;
}

}  // namespace demos::roll
