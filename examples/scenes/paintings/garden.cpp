#include <array>
#include <cmath>

#include "scenes/demo/dice.hpp"
#include "scenes/paintings/easel.hpp"
#include "scenes/paintings/paintings.hpp"

namespace demos::paintings {
namespace {

using namespace palette;
using pliant::direction;

constexpr Color bark{160, 108, 96};

void add_blossom(Easel& easel, Vec2 at, float radius, Color color) {
    for (float i = 0; i < 5; ++i)
        easel.flat(dot_at(at + direction(turn * i / 5 + at.x) * (0.6f * radius), 0.45f * radius), color);
    easel.flat(dot_at(at, 0.3f * radius), amber);
}

void add_foliage(Easel& easel, Dice& dice, Vec2 at, float radius, Color color) {
    std::vector<Shape> puffs{oval(at, {radius, 0.7f * radius})};
    for (float i = 0; i < 8; ++i) {
        const Vec2 way = direction(turn * i / 8 + at.x);
        puffs.push_back(dot_at(at + Vec2{0.8f * way.x, 0.52f * way.y} * radius, dice.between(0.3f, 0.4f) * radius));
    }
    easel.solid(melted(puffs, 0.03f), color);
    for (float i = 0; i < 9; ++i) {
        const Vec2 way = direction(2.4f * i) * (0.29f * radius * std::sqrt(i + 0.5f));
        add_blossom(easel, at + Vec2{way.x, 0.7f * way.y}, dice.between(0.06f, 0.11f), lighter(color, 0.75f));
    }
}

}  // namespace

const Painting& cherry_tree() {
    static const Painting painting = [] {
        Easel easel({{-2.5f, 0}, {2.5f, 5.5f}}, 120);
        Dice dice;
        for (const Vec2 at : {Vec2{-0.9f, 4.3f}, {1, 4.2f}}) add_foliage(easel, dice, at, 0.95f, darker(rose, 0.22f));
        easel.solid(
            melted({limb({0, -0.2f}, {0.12f, 1.2f}, 0.42f, 0.24f), limb({0.12f, 1.2f}, {-0.12f, 2.4f}, 0.24f, 0.2f),
                    limb({-0.12f, 2.4f}, {0.1f, 4.3f}, 0.18f, 0.08f), limb({-0.1f, 2.3f}, {-1.4f, 3.3f}, 0.14f, 0.07f),
                    limb({0, 2.7f}, {1.4f, 3.5f}, 0.12f, 0.07f), limb({0.1f, 1.6f}, {1.7f, 1.9f}, 0.12f, 0.05f)},
                   0.15f),
            bark);
        easel.solid(oval({0.08f, 1}, {0.1f, 0.17f}), darker(bark, 0.6f));
        add_foliage(easel, dice, {0, 4.55f}, 0.95f, rose);
        for (const Vec2 at : {Vec2{-1.45f, 3.4f}, {1.45f, 3.55f}}) add_foliage(easel, dice, at, 0.82f, rose);
        add_blossom(easel, {1.75f, 1.95f}, 0.15f, rose);
        for (const Vec2 lantern : {Vec2{-1.7f, 2.15f}, {-0.8f, 1.95f}}) {
            easel.flat(limb(lantern, {lantern.x, 2.82f}, 0.012f, 0.012f), slate);
            easel.flat(dot_at(lantern, 0.3f), faded(amber, 0.12f)).solid(oval(lantern, {0.17f, 0.2f}), amber);
            easel.tint(oval(lantern, {0.07f, 0.15f}), faded(cream, 0.7f));
        }
        return easel.painting();
    }();
    return painting;
}

const Painting& sunflower() {
    static const Painting painting = [] {
        Easel easel({{-0.75f, 0}, {0.75f, 2.85f}});
        const Vec2 head{0, 2.1f};
        for (const float side : {-1.0f, 1.0f})
            easel.solid(oval({0.3f * side, 0.85f + 0.18f * side}, {0.34f, 0.13f}, 0.6f * side), mint);
        easel.solid(limb({0, -0.1f}, head, 0.07f, 0.055f), darker(mint, 0.1f));
        for (float i = 0; i < 14; ++i)
            easel.solid(oval(head + direction(turn * i / 14) * 0.46f, {0.24f, 0.11f}, turn * i / 14), amber);
        return easel.solid(dot_at(head, 0.36f), mix(bark, amber, 0.35f)).face(head + Vec2{0, 0.04f}, 0.3f).painting();
    }();
    return painting;
}

const Painting& reeds() {
    static const Painting painting = [] {
        Easel easel({{-0.8f, 0}, {0.8f, 1.8f}});
        for (const Vec2 tip : {Vec2{-0.3f, 1.45f}, {0.05f, 1.68f}, {0.38f, 1.3f}}) {
            easel.flat(limb({0.3f * tip.x, 0}, tip, 0.02f, 0.015f), darker(mint, 0.3f));
            easel.solid(limb(lerp(Vec2{0.3f * tip.x, 0}, tip, 0.78f), tip, 0.07f, 0.065f), bark);
        }
        for (const float lean : {0.55f, -0.5f, 0.28f, -0.2f, 0.05f})
            easel.solid(oval(Vec2{-0.2f * lean, 0} + direction(turn / 4 + lean) * 0.45f, {0.085f, 0.62f}, lean), mint);
        return easel.painting();
    }();
    return painting;
}

const Painting& owl() {
    static const Painting painting = [] {
        Easel easel({{-0.4f, -0.1f}, {0.4f, 0.8f}});
        const Shape ears = facet({{-0.22f, 0.72f}, {-0.2f, 0.4f}, {0.2f, 0.4f}, {0.22f, 0.72f}, {0, 0.56f}}, 0.03f);
        easel.solid(melted({oval({0, 0.32f}, {0.3f, 0.33f}), ears}, 0.04f), sky);
        easel.flat(oval({0, 0.19f}, {0.16f, 0.13f}), lighter(sky, 0.7f));
        for (const float side : {-1.0f, 1.0f}) {
            easel.flat(dot_at({0.115f * side, 0.45f}, 0.11f), cream).flat(dot_at({0.1f * side, 0.45f}, 0.06f), night);
            easel.flat(oval({0.1f * side, 0.01f}, {0.06f, 0.04f}), amber);
        }
        return easel.flat(facet({{-0.03f, 0.37f}, {0, 0.3f}, {0.03f, 0.37f}}, 0.012f), amber).painting();
    }();
    return painting;
}

const Painting& moon() {
    static const Painting painting = [] {
        Easel easel({{-0.6f, -0.6f}, {0.6f, 0.6f}});
        return easel.flat(without(dot_at({}, 0.5f), dot_at({0.24f, 0.14f}, 0.43f)), lighter(amber, 0.6f)).painting();
    }();
    return painting;
}

}  // namespace demos::paintings
