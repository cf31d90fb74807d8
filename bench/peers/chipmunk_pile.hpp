#pragma once

#include <deque>
#include <string>
#include <vector>

#include "peers/chipmunk_space.hpp"
#include "pile_layout.hpp"

namespace bench {

/// The pile in Chipmunk2D. Each blob is a ring of circles, held together by pin joints and blown up by pressure.
class ChipmunkPile {
public:
    explicit ChipmunkPile(const PileLayout& layout);

    void step() { space_.step(2); }

    /// The polygons through the circles' centers.
    Outlines outlines() const;

    static std::string setting() { return "2 substeps"; }

private:
    struct Blob {
        std::vector<cpBody*> masses;
        double rest_area = 0;
        std::vector<cpVect> pushes;  ///< What the pressure adds to each mass's acceleration.
        std::size_t next_mass = 0;   ///< The one whose velocity Chipmunk asks for next.

        double area() const;
        void update_pushes();
    };

    void add_blob(const std::vector<pliant::Vec2>& outline);
    static void update_velocity(cpBody* body, cpVect gravity, cpFloat damping, cpFloat h);

    std::deque<Blob> blobs_;  // Bodies point at their blob, so it must not move.
    ChipmunkSpace space_;
};

}  // namespace bench
