#include "scenes/demo/saved_world.hpp"

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <fstream>
#include <memory>
#include <system_error>
#include <utility>
#include <vector>

#include "scenes/demo/integrator_choices.hpp"
#include "scenes/ordering.hpp"

namespace demos {
namespace {

constexpr std::uintmax_t largest_world_file = 1'000'000'000;

/// Around its bodies and liquids.
Aabb view_of(const pliant::World& world) {
    constexpr Vec2 margin{2, 2};
    std::vector<Vec2> points;
    for (const pliant::BodyId id : world.bodies())
        points.insert(points.end(), {world.body(id).bounds().lower, world.body(id).bounds().upper});
    for (const pliant::LiquidId id : world.liquids())
        points.insert(points.end(), world.liquid(id).positions().begin(), world.liquid(id).positions().end());
    if (points.empty()) points.emplace_back();
    const Vec2 left = least_by(points, &Vec2::x), right = greatest_by(points, &Vec2::x);
    const Vec2 bottom = least_by(points, &Vec2::y), top = greatest_by(points, &Vec2::y);
    const float scale = world.settings().units_per_meter;
    return {Vec2{left.x, bottom.y} - margin * scale, Vec2{right.x, top.y} + margin * scale};
}

class SavedWorld : public Demo {
public:
    explicit SavedWorld(Setup& setup) : Demo(view_of(*setup.saved())) { world() = *setup.saved(); }
};

/// The one that changes nothing.
std::size_t integrator_of(const pliant::World& world) {
    const auto fits = [&](const auto& choice) {
        pliant::World copy = world;
        choice.apply(copy);
        return state_hash(copy) == state_hash(world);
    };
    return static_cast<std::size_t>(std::find_if(integrator_choices.begin(), integrator_choices.end(), fits) -
                                    integrator_choices.begin());
}

}  // namespace

std::optional<std::string> save_world(const pliant::World& world, const std::filesystem::path& file) {
    const std::vector<std::byte> bytes = save(world);
    const std::filesystem::path draft = file.string() + ".part";
    std::ofstream out(draft, std::ios::binary);
    out.write(reinterpret_cast<const char*>(bytes.data()), std::ssize(bytes));
    out.close();
    std::error_code error;
    if (out) std::filesystem::rename(draft, file, error);
    if (out && !error) return {};
    std::filesystem::remove(draft, error);
    return "can't write " + file.string();
}

std::optional<std::string> open_world(const std::filesystem::path& file, Selection& selection) {
    static const DemoInfo viewer{.name = "saved", .summary = "A world that was saved.", .create = create<SavedWorld>};
    std::error_code error;
    const std::uintmax_t size = std::filesystem::file_size(file, error);
    if (error) return file.string() + ": " + error.message();
    if (size > largest_world_file) return file.string() + ": it is over 1 GB";
    std::vector<std::byte> bytes(static_cast<std::size_t>(size));
    if (!std::ifstream(file, std::ios::binary).read(reinterpret_cast<char*>(bytes.data()), std::ssize(bytes)))
        return "can't read " + file.string();
    pliant::Result<pliant::World> world = pliant::load(bytes);
    if (!world) return file.string() + ": " + world.error().message();
    selection = {.demo = &viewer, .integrator = integrator_of(*world)};
    selection.saved = std::make_shared<const pliant::World>(std::move(*world));
    return {};
}

}  // namespace demos
