// Makes each public call once for each of many bodies, to show that its cost doesn't grow with the world. A step is all
// of those calls.
#include <pliant/pliant.hpp>

#include <algorithm>
#include <array>
#include <chrono>
#include <string>
#include <vector>

#include "text.hpp"
#include "trial.hpp"

namespace bench {
namespace {

using namespace pliant;

constexpr int usual_count = 1000;

/// One blob of a row, with the tile that it lies on and a neighbor.
struct Site {
    World& world;
    BodyView body;
    ColliderId tile;
    BodyId neighbor;
    Vec2 at;
    TileMapId map;
};

struct Call {
    const char* name;
    bool (*make)(const Site&);  ///< True if it did what it should.
};

template <class... Results>
bool all(const Results&... results) {
    return (results.has_value() && ...);
}

constexpr std::array calls{
    Call{"read", [](const Site& s) { return s.body.area() + s.body.energy().total() + s.body.bounds().upper.y > 0; }},
    Call{"ground", [](const Site& s) { return s.body.ground().has_value() && !s.body.contacts().empty(); }},
    Call{"collider_force", [](const Site& s) { return s.world.collider(s.tile).force().y < 0; }},
    Call{"push",
         [](const Site& s) {
             return all(s.body.apply_force({1, 0}), s.body.apply_impulse({1, 0}, s.at), s.body.drive_spin(1, 1));
         }},
    Call{"place",
         [](const Site& s) {
             return all(s.body.teleport(s.at, 1), s.body.mirror(), s.body.scale(0.9f), s.body.reset_shape());
         }},
    Call{"place_connected",
         [](const Site& s) {
             return all(teleport_connected(s.world, s.body.id(), s.at, 1), mirror_connected(s.world, s.body.id()));
         }},
    Call{"set",
         [](const Site& s) {
             return all(s.body.set_mass(2), s.body.set_material({8}), s.body.set_filter({2}), s.body.grow(2, 1),
                        s.body.set_pinned(true), s.body.set_enabled(false));
         }},
    Call{"parts",
         [](const Site& s) {
             return all(s.body.add_mass({s.at})) && all(s.body.add_spring(0, 16)) && all(s.body.remove_mass(16));
         }},
    Call{"add_body",
         [](const Site& s) {
             return all(s.world.add_body(ball(), {.position = {s.at.x, 5}}));
         }},
    Call{"remove_body", [](const Site& s) { return all(s.world.remove_body(s.body.id())); }},
    Call{"debris",
         [](const Site& s) {
             const auto spark = s.world.add_body(ball(), {.position = {0, 9}, .filter = {.group = -1}});
             return all(spark, s.world.body(*spark).teleport({0, 9}, 0));
         }},
    Call{"colliders",
         [](const Site& s) {
             return all(s.world.remove_collider(s.tile), s.world.add_collider(Circle{s.at, 0.1f}));
         }},
    Call{"ties",
         [](const Site& s) {
             const BodyId id = s.body.id();
             return all(s.world.add_link({id, 0}, {s.neighbor, 8}), s.world.add_joint(id, {}, PinJoint{s.at}),
                        s.world.remove_grab(*s.world.add_grab(id, s.at)));
         }},
    Call{"cast_ray",
         [](const Site& s) {
             return cast_ray(s.world, s.at - Vec2{0.51f, 0}, {1e5f, 0.5f})->has_value();
         }},
    Call{"cast_ray_all",
         [](const Site& s) {
             std::array<RayHit, 4> room;
             return !cast_ray_all(s.world, s.at - Vec2{0.51f, 0}, {1e5f, 0.5f}, room)->empty();
         }},
    Call{"cast_ray_along",
         [](const Site& s) {
             if (s.body.id().index > 0) return true;  // One rope, with a link for each body.
             const int links = static_cast<int>(s.world.bodies().size());
             const float length = 0.1f * static_cast<float>(links);
             std::array<RayHit, 4> room;
             return all(s.world.add_body(rope({.length = length, .links = links}), {.position = {0, 9}})) &&
                    cast_ray_all(s.world, {length, 9}, {-length, 9}, room)->size() == 1;
         }},
    Call{"cast_shape",
         [](const Site& s) {
             const Aabb crate{s.at + Vec2{-0.3f, 1}, s.at + Vec2{0.3f, 2}};
             return cast_shape(s.world, Circle{s.at, 0.4f}, {1e5f, 0}, {.ignore = s.body.id()}).has_value() &&
                    cast_shape(s.world, crate, {0, -5})->has_value();
         }},
    Call{"nearest",
         [](const Site& s) {
             std::array<NearMass, 4> room;
             return find_nearest(s.world, {s.at.x, 2})->has_value() &&
                    find_nearest_masses(s.world, s.at, std::span(room))->size() == room.size();
         }},
    Call{"overlaps",
         [](const Site& s) {
             std::array<Occupant, 4> room;
             return !find_overlaps(s.world, Circle{s.at, 1}, room)->empty() &&
                    *covered_area(s.world, {s.at, s.at + Vec2{1, 1}}) > 0;
         }},
    Call{"drop_through",
         [](const Site& s) {
             const Segment platform{s.at - Vec2{0.5f, 0.5f}, s.at + Vec2{0.5f, -0.5f}};
             return all(s.world.add_collider(platform, {.one_way = {0, 1}})) && all(s.body.drop_through());
         }},
    Call{"tiles",
         [](const Site& s) {
             const int index = static_cast<int>(s.body.id().index);
             return all(set_tile(s.world, s.map, {index, index % 7}, true)) &&
                    all(set_tile(s.world, s.map, {index - 1, index % 5}, false));
         }},
    Call{"blast", [](const Site& s) { return all(blast(s.world, {s.at})); }},
    Call{"cut",
         [](const Site& s) {
             return cut(s.world, Segment{{s.at.x, -1}, {s.at.x + 0.1f, 2}})->size() == 2;
         }},
    Call{"erase",
         [](const Site& s) {
             return erase(s.world, Circle{{s.at.x, 1}, 0.2f})->size() == 1;
         }},
    Call{"split_merge",
         [](const Site& s) { return all(merge(s.world, s.body.id(), split(s.world, s.body.id(), 2)->at(1).to)); }},
};

class Row {
public:
    explicit Row(int count) {
        const Blueprint shape = blob().value();
        for (int i = 0; i < count; ++i) {
            const float x = 1.1f * static_cast<float>(i);
            tiles_.push_back(world_.add_collider(Aabb{{x - 0.55f, -1}, {x + 0.55f, 0}}).value());
            bodies_.push_back(world_.add_body(shape, {.position = {x, 0.51f}}).value());
        }
        run_for(world_, 0.05f).value();
    }

    /// Returns the seconds that they took, and counts those that failed.
    double make(const Call& call, int& failures) {
        const auto start = std::chrono::steady_clock::now();
        for (std::size_t i = 0; i < bodies_.size(); ++i) {
            const Site site{
                world_, world_.body(bodies_[i]), tiles_[i], bodies_[i ^ 1], {1.1f * static_cast<float>(i), 0.5f}, map_};
            failures += call.make(site) ? 0 : 1;
        }
        return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
    }

private:
    World world_;
    TileMapId map_ = add_tile_map(world_, {}, {.collider = {.position = {0, -9}}}).value();
    std::vector<BodyId> bodies_;
    std::vector<ColliderId> tiles_;
};

struct Growth {
    Call call;
    Row row{10 * usual_count};
    int failures = 0;
    double small = Row(usual_count).make(call, failures);
    double large = 0;

    void step() { large = row.make(call, failures); }
    std::string setting() const { return fixed(large / (10 * usual_count) * 1e6, 2) + " us a body"; }
};

struct GrowthJudge {
    static constexpr int steps = 1;
    Verdict last;

    void watch(const Growth& job, int /*step*/) {
        const double ratio = job.large / job.small;
        last = {job.failures == 0 && ratio < 30,
                fixed(ratio, 1) + " times the time at a tenth the size, " + std::to_string(job.failures) + " failed"};
    }
    Verdict verdict() const { return last; }
};

}  // namespace

void add_call_trials() {
    for (const Call& call : calls) {
        add_trial<GrowthJudge>(std::string("call_") + call.name, 10 * usual_count, "pliant_default",
                               [call](benchmark::State& state) {
                                   Growth job{call};
                                   time_trial(state, job, GrowthJudge{});
                               });
    }
}

}  // namespace bench
