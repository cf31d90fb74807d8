#include "scenes/paintings/easel.hpp"
#include "scenes/paintings/paintings.hpp"

namespace demos::paintings {
namespace {

using namespace palette;
using pliant::direction;

}  // namespace

const Painting& melon() {
    static const Painting painting = [] {
        Easel easel({{-1.25f, -1.25f}, {1.25f, 1.25f}});
        easel.solid(dot_at({}, 1.2f), darker(mint, 0.15f)).flat(dot_at({}, 1.07f), lighter(mint, 0.8f));
        easel.flat(dot_at({}, 0.99f), mix(coral, rose, 0.3f)).flat(dot_at({}, 0.9f), Color{250, 96, 108});
        for (float i = 0; i < 12; ++i) {
            const Vec2 way = direction(turn * i / 12);
            easel.flat(limb(way * 0.66f, way * 0.76f, 0.015f, 0.042f), darker(night, 0.5f));
        }
        return easel.face({0, 0.06f}, 0.52f).painting();
    }();
    return painting;
}

const Painting& orange() {
    static const Painting painting = [] {
        const Color peel = mix(amber, coral, 0.45f);
        Easel easel({{-0.85f, -0.85f}, {0.85f, 0.85f}});
        easel.solid(dot_at({}, 0.8f), peel).flat(dot_at({}, 0.7f), lighter(amber, 0.75f));
        for (float i = 0; i < 9; ++i) {
            const auto at = [i](float aside, float radius) { return direction(turn * i / 9 + aside) * radius; };
            easel.flat(facet({at(0, 0.2f), at(-0.23f, 0.58f), at(0, 0.6f), at(0.23f, 0.58f)}, 0.05f),
                       mix(amber, peel, 0.4f));
        }
        return easel.flat(dot_at({}, 0.36f), lighter(amber, 0.45f)).face({0, 0.04f}, 0.32f).painting();
    }();
    return painting;
}

const Painting& pudding() {
    static const Painting painting = [] {
        Easel easel({{-0.95f, -0.7f}, {0.95f, 0.7f}});
        const Shape block = slab({{-0.9f, -0.65f}, {0.9f, 0.65f}}, 0.12f);
        easel.solid(block, lilac);
        std::vector<Shape> icing{slab({{-0.9f, 0.36f}, {0.9f, 0.65f}}, 0.12f)};
        for (const Vec2 drip : {Vec2{-0.7f, 0.12f}, {-0.35f, 0.32f}, {0.02f, 0.3f}, {0.38f, 0.32f}, {0.7f, 0.05f}})
            icing.push_back(limb({drip.x, 0.45f}, drip, 0.1f, 0.1f));
        easel.tint(slab({{-0.87f, -0.48f}, {0.87f, -0.38f}}), faded(cream, 0.5f)).solid(melted(icing, 0.08f), cream);
        return easel.face({0, -0.05f}, 0.5f).painting();
    }();
    return painting;
}

const Painting& towel() {
    static const Painting painting = [] {
        Easel easel({{-1.2f, -1.4f}, {1.2f, 1.4f}});
        easel.flat(slab({{-2, -2}, {2, 2}}), cream);
        for (float at = -1.3f; at < 1.4f; at += 0.4f) {
            easel.tint(slab({{at, -2}, {at + 0.2f, 2}}), faded(sky, 0.5f))
                .tint(slab({{-2, at}, {2, at + 0.2f}}), faded(sky, 0.5f));
        }
        const Shape heart = melted(
            {limb({-0.24f, 0.16f}, {0, -0.4f}, 0.3f, 0.05f), limb({0.24f, 0.16f}, {0, -0.4f}, 0.3f, 0.05f)}, 0.02f);
        return easel.solid(heart, coral).painting();
    }();
    return painting;
}

}  // namespace demos::paintings
