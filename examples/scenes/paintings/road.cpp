#include "scenes/demo/dice.hpp"
#include "scenes/paintings/easel.hpp"
#include "scenes/paintings/paintings.hpp"

namespace demos::paintings {

using namespace palette;

const Painting& car() {
    static const Painting painting = [] {
        Easel easel({{-1.9f, -0.1f}, {1.9f, 1.5f}});
        const Shape cabin = facet({{-1.2f, 0.6f}, {0.62f, 0.6f}, {0.24f, 1.22f}, {-0.95f, 1.22f}}, 0.14f);
        easel.solid(melted({slab({{-1.8f, 0}, {1.8f, 0.72f}}, 0.2f), cabin}, 0.12f), coral);
        easel.solid(facet({{-1.08f, 0.82f}, {-0.5f, 0.82f}, {-0.5f, 1.17f}, {-0.92f, 1.17f}}, 0.06f), sky);
        easel.solid(facet({{-0.28f, 0.82f}, {0.43f, 0.82f}, {0.21f, 1.17f}, {-0.28f, 1.17f}}, 0.06f), sky);
        easel.solid(dot_at({0, 0.97f}, 0.19f), amber).face({0.02f, 0.99f}, 0.15f);
        easel.tint(slab({{-1.77f, 0.46f}, {1.77f, 0.54f}}), cream);
        easel.flat(slab({{-0.3f, 0.6f}, {-0.1f, 0.65f}}, 0.025f), darker(coral, 0.5f));
        for (const float x : {-1.1f, 1.1f}) easel.tint(dot_at({x, -0.08f}, 0.48f), darker(night, 0.3f));
        return easel.solid(oval({1.7f, 0.5f}, {0.1f, 0.14f}), amber).painting();
    }();
    return painting;
}

const Painting& truck() {
    static const Painting painting = [] {
        Easel easel({{-1.8f, -0.1f}, {1.8f, 1.55f}});
        const Shape cab =
            facet({{0.57f, 0.12f}, {1.58f, 0.12f}, {1.58f, 0.77f}, {1.28f, 1.33f}, {0.57f, 1.33f}}, 0.12f);
        easel.solid(slab({{-1.7f, 0}, {0.7f, 0.42f}}, 0.1f), coral).solid(cab, amber);
        easel.solid(facet({{0.7f, 0.8f}, {1.42f, 0.8f}, {1.2f, 1.24f}, {0.7f, 1.24f}}, 0.06f), sky);
        easel.solid(dot_at({0.98f, 0.97f}, 0.2f), mint).face({1, 0.99f}, 0.16f);
        return easel.solid(oval({1.63f, 0.45f}, {0.09f, 0.13f}), cream).painting();
    }();
    return painting;
}

const Painting& tire() {
    static const Painting painting = [] {
        Easel easel({{-0.45f, -0.45f}, {0.45f, 0.45f}});
        easel.solid(dot_at({}, 0.41f), mix(ground, slate, 0.5f)).solid(dot_at({}, 0.24f), cream);
        for (float i = 0; i < 5; ++i)
            easel.flat(dot_at(pliant::direction(2 * pliant::pi<float> * i / 5) * 0.13f, 0.04f), slate);
        return easel.painting();
    }();
    return painting;
}

const Painting& suitcase() {
    static const Painting painting = [] {
        Easel easel({{-0.45f, -0.2f}, {0.45f, 0.3f}});
        easel.flat(without(slab({{-0.13f, 0.1f}, {0.13f, 0.27f}}, 0.05f), slab({{-0.09f, 0}, {0.09f, 0.23f}}, 0.02f)),
                   amber);
        easel.solid(slab({{-0.4f, -0.18f}, {0.4f, 0.18f}}, 0.06f), mint);
        for (const float x : {-0.24f, 0.24f}) easel.tint(slab({{x - 0.03f, -0.2f}, {x + 0.03f, 0.2f}}), amber);
        return easel.painting();
    }();
    return painting;
}

const Painting& bumper() {
    static const Painting painting =
        Easel({{-0.1f, -0.2f}, {0.1f, 0.2f}}).solid(slab({{-0.08f, -0.15f}, {0.08f, 0.15f}}, 0.06f), cream).painting();
    return painting;
}

const Painting& wall() {
    static const Painting painting = [] {
        Easel easel({{0, 0}, {1, 3.6f}}, 120);
        easel.flat(slab({{0, 0}, {1, 3.6f}}), ground);
        Dice dice;
        for (int row = 0; row < 15; ++row) {
            const float y = 0.24f * static_cast<float>(row);
            for (float x = row % 2 == 0 ? 0 : -0.25f; x < 1; x += 0.5f)
                easel.solid(slab({{x, y}, {x + 0.5f, y + 0.24f}}, 0.04f), mix(lilac, slate, dice.between(0.3f, 1)));
        }
        return easel.painting();
    }();
    return painting;
}

}  // namespace demos::paintings
