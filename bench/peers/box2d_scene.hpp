#pragma once

#include <box2d/box2d.h>

#include <cstdint>
#include <string>
#include <vector>

#include "rigid_judge.hpp"

namespace bench {

/// Box2D 2.4 with the iterations that its manual suggests, and without sleep or continuous collision.
class Box2dScene {
public:
    Box2dScene(const reference::RigidScene& scene, int substeps) : substeps_(substeps) {
        world_.SetAllowSleeping(false);
        world_.SetContinuousPhysics(false);
        add_bin(scene);
        for (const reference::RigidPart& part : scene.parts) add_part(part, scene.friction);
        for (const reference::Hinge& hinge : scene.hinges) {
            b2RevoluteJointDef def;
            def.Initialize(parts_[hinge.first], parts_[hinge.second], {hinge.point.x, hinge.point.y});
            world_.CreateJoint(&def);
        }
    }

    void step() {
        for (int i = 0; i < substeps_; ++i) world_.Step(1 / (60 * static_cast<float>(substeps_)), 8, 3);
    }
    std::string setting() const { return std::to_string(substeps_) + " x (8 and 3 iterations)"; }

    Pose pose(std::size_t part) const {
        const b2Vec2 center = parts_[part]->GetPosition();
        return {{center.x, center.y}, parts_[part]->GetAngle()};
    }

private:
    void add_bin(const reference::RigidScene& scene) {
        const b2BodyDef def;
        b2Body* bin = world_.CreateBody(&def);
        const auto add_side = [&](b2Vec2 from, b2Vec2 to) {
            b2EdgeShape side;
            side.SetTwoSided(from, to);
            bin->CreateFixture(&side, 0)->SetFriction(scene.friction);
        };
        add_side({-scene.half_width, 0}, {scene.half_width, 0});
        for (const float x : {-scene.half_width, scene.half_width}) add_side({x, 0}, {x, reference::bin_height});
    }

    void add_part(const reference::RigidPart& part, float friction) {
        b2BodyDef def;
        def.type = b2_dynamicBody;
        def.position = {part.position.x, part.position.y};
        def.angle = part.angle;

        b2CircleShape ball;
        b2PolygonShape crate;
        b2FixtureDef fixture;
        if (part.radius > 0) {
            ball.m_radius = part.radius;
            fixture.shape = &ball;
            fixture.density = part.mass / (b2_pi * part.radius * part.radius);
        } else {
            crate.SetAsBox(part.size.x / 2, part.size.y / 2);
            fixture.shape = &crate;
            fixture.density = part.mass / (part.size.x * part.size.y);
        }
        fixture.friction = friction;
        fixture.filter.groupIndex = static_cast<std::int16_t>(part.group);
        parts_.push_back(world_.CreateBody(&def));
        parts_.back()->CreateFixture(&fixture);
    }

    int substeps_;
    b2World world_{{0, -9.81f}};
    std::vector<b2Body*> parts_;
};

}  // namespace bench
