#include "scenes/reference/torture.hpp"

#include "scenes/catalog.hpp"

namespace demos {
namespace {

class TortureDemo : public Demo {
public:
    explicit TortureDemo(Setup& setup) : TortureDemo(reference::tortures()[setup.variant()]) {}

    void update(const Input& /*input*/) override {
        if (scene_.drive != nullptr) scene_.drive(world());
    }

    [[nodiscard]] bool is_over() const override { return world().time() > scene_.seconds + 1; }

private:
    explicit TortureDemo(const reference::Torture& scene)
        : Demo(scene.view, reference::torture_settings()), scene_(scene) {
        scene_.build(world());
    }

    reference::Torture scene_;
};

}  // namespace

DemoInfo torture_demo() {
    DemoInfo info{.name = "torture",
                  .summary = "The scenes that make soft bodies tunnel, tangle or jitter, all at the default settings.",
                  .create = create<TortureDemo>};
    for (const reference::Torture& scene : reference::tortures()) info.variants.emplace_back(scene.name);
    return info;
}

}  // namespace demos
