#include <cmath>

#include "scenes/demo/dice.hpp"
#include "scenes/paintings/easel.hpp"
#include "scenes/paintings/paintings.hpp"

namespace demos::paintings {
namespace {

using namespace palette;
using pliant::direction;

void add_octopus(Easel& easel, Vec2 at) {
    std::vector<Shape> parts{oval(at + Vec2{0, 0.25f}, {0.95f, 0.85f})};
    for (const float x : {-1.0f, -0.35f, 0.35f, 1.0f})
        parts.push_back(limb(at + Vec2{0.6f * x, -0.2f}, at + Vec2{1.1f * x, -1.0f}, 0.26f, 0.2f));
    easel.solid(melted(parts, 0.12f), coral).face(at + Vec2{0, 0.1f}, 0.7f);
    easel.tint(oval(at + Vec2{-0.42f, 0.78f}, {0.24f, 0.1f}, 0.55f), faded(cream, 0.7f));
    for (const Vec2 spot : {Vec2{0.3f, 0.8f}, {0.56f, 0.62f}, {0.3f, 0.56f}})
        easel.tint(dot_at(at + spot, 0.07f), faded(amber, 0.7f));
}

void add_star(Easel& easel, Vec2 at) {
    Path corners;
    for (float i = 0; i < 10; ++i)
        corners.push_back(at + direction(turn * (i / 10 + 0.25f)) * (std::fmod(i, 2.0f) == 0 ? 0.85f : 0.42f));
    easel.solid(facet(corners, 0.17f), amber).face(at + Vec2{0, 0.05f}, 0.5f);
}

void add_doughnut(Easel& easel, Vec2 at) {
    easel.solid(without(dot_at(at, 0.95f), dot_at(at, 0.3f)), mix(amber, coral, 0.25f));
    std::vector<Shape> icing{dot_at(at, 0.72f)};
    for (float i = 0; i < 9; ++i) icing.push_back(dot_at(at + direction(turn * i / 9) * 0.64f, 0.19f));
    easel.solid(without(melted(icing, 0.1f), dot_at(at, 0.38f)), rose);
    Dice dice;
    for (std::size_t i = 0; i < 18; ++i) {
        const Vec2 middle = at + direction(turn * static_cast<float>(i) / 18) * dice.between(0.5f, 0.66f);
        const Vec2 half = direction(dice.between(0, turn)) * 0.045f;
        easel.flat(limb(middle - half, middle + half, 0.025f, 0.025f), i % 3 == 0 ? cream : bright(i % 3 + 1));
    }
}

}  // namespace

const Painting& bunny() {
    static const Painting painting = [] {
        const Color fur = mix(cream, rose, 0.15f);
        Easel easel({{-1, -0.5f}, {1, 2.2f}});
        easel.solid(dot_at({-0.76f, -0.08f}, 0.19f), fur);
        easel.solid(melted({oval({0, 0.12f}, {0.74f, 0.54f}), oval({0, 0.5f}, {0.6f, 0.52f}),
                            oval({-0.35f, 1.45f}, {0.19f, 0.62f}, 0.15f), oval({0.35f, 1.45f}, {0.19f, 0.62f}, -0.15f)},
                           0.14f),
                    fur);
        for (const float side : {-1.0f, 1.0f}) {
            easel.flat(oval({0.355f * side, 1.48f}, {0.085f, 0.42f}, -0.15f * side), rose);
            easel.solid(oval({0.36f * side, -0.32f}, {0.22f, 0.11f}), fur);
        }
        easel.solid(limb({0.2f, 0.06f}, {-0.2f, -0.14f}, 0.09f, 0.035f), mix(amber, coral, 0.5f));
        for (const float angle : {0.1f, 0.8f})
            easel.solid(oval(Vec2{0.26f, 0.09f} + direction(angle) * 0.12f, {0.13f, 0.055f}, angle), mint);
        return easel.face({0, 0.55f}, 0.5f).painting();
    }();
    return painting;
}

const Painting& tentacle() {
    static const Painting painting = [] {
        Easel easel({{-0.6f, 0}, {0.7f, 4.3f}});
        std::vector<Shape> parts{limb({0, 0}, {0, 3.8f}, 0.46f, 0.11f)};
        const auto curl = [](float i) {
            return Vec2{0.27f, 3.8f} + direction(turn / 2 - 0.55f * i) * (0.27f - 0.015f * i);
        };
        for (float i = 0; i < 8; ++i)
            parts.push_back(limb(curl(i), curl(i + 1), 0.11f - 0.008f * i, 0.102f - 0.008f * i));
        for (float y = 0.3f; y < 3.7f; y += 0.42f - 0.05f * y) {
            easel.solid(oval({0.47f - 0.092f * y, y}, Vec2{0.75f, 1} * (0.17f - 0.025f * y)), rose);
        }
        easel.solid(melted(parts, 0.01f), lilac);
        Dice dice;
        for (float y = 0.3f; y < 3.5f; y += 0.2f) {
            const float girth = 0.46f - 0.092f * y;
            easel.tint(dot_at({dice.between(-0.55f, 0.2f) * girth, y}, dice.between(0.12f, 0.24f) * girth),
                       faded(cream, 0.45f));
        }
        return easel.painting();
    }();
    return painting;
}

const Painting& water() {
    static const Painting painting = [] {
        Easel easel({{-3.2f, -1.4f}, {3.2f, 0.2f}}, 120);
        easel.flat(slab({{-4, -2}, {4, 0}}), faded(mix(sky, ground, 0.2f), 0.5f));
        easel.flat(slab({{-4, -0.16f}, {4, 0}}), faded(sky, 0.4f))
            .flat(slab({{-4, -0.04f}, {4, 0}}), lighter(sky, 0.7f));
        for (const Vec2 at : {Vec2{-2.3f, -1.05f}, {0.1f, -0.85f}, {2.6f, -0.65f}}) {
            const Shape tail = facet({at + Vec2{-0.2f, 0}, at + Vec2{-0.36f, 0.11f}, at + Vec2{-0.36f, -0.11f}}, 0.02f);
            easel.solid(melted({oval(at, {0.24f, 0.14f}), tail}, 0.02f), mix(amber, coral, 0.3f));
            easel.flat(dot_at(at + Vec2{0.12f, 0.03f}, 0.03f), night);
        }
        for (const float x : {-0.4f, 2.6f}) easel.solid(oval({x, 0.02f}, {0.36f, 0.07f}), mint);
        return easel.painting();
    }();
    return painting;
}

const Painting& sweets() {
    static const Painting painting = [] {
        Easel easel({{-3.6f, -1.3f}, {3.6f, 1.3f}}, 140);
        add_star(easel, {-2.5f, -0.1f});
        add_octopus(easel, {0, 0.05f});
        add_doughnut(easel, {2.5f, 0.2f});
        return easel.painting();
    }();
    return painting;
}

}  // namespace demos::paintings
