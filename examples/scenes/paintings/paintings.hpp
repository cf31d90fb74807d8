#pragma once

#include "scenes/draw/image.hpp"

/// The demos' art. Each is painted once, when it is first asked for.
namespace demos::paintings {

constexpr float turn = 2 * pliant::pi<float>;

// pond.cpp
const Painting& bunny();     ///< Its body is 1.1 x 0.8 about the origin, and its ears reach up to 2.1.
const Painting& tentacle();  ///< From the origin up to 4.2.
const Painting& water();     ///< 6.4 wide and 1.4 deep, below the origin.
const Painting& sweets();    ///< Several separate shapes.

// garden.cpp: plants stand on the origin.
const Painting& cherry_tree();  ///< 4.8 x 5.4.
const Painting& sunflower();    ///< 1.4 x 2.8.
const Painting& reeds();        ///< 1.6 x 1.8.
const Painting& owl();
const Painting& moon();

// kitchen.cpp: all about the origin.
const Painting& melon();    ///< Of radius 1.2.
const Painting& orange();   ///< Of radius 0.8.
const Painting& pudding();  ///< 1.8 x 1.3.
const Painting& towel();    ///< 2.4 x 2.8.

// road.cpp
const Painting& car();       ///< 3.6 long, with its floor at y = 0.
const Painting& truck();     ///< 3.4 long, with its floor at y = 0 and its bed at 0.4.
const Painting& tire();      ///< Of radius 0.4.
const Painting& suitcase();  ///< 0.8 x 0.36.
const Painting& bumper();    ///< 0.16 x 0.3.
const Painting& wall();      ///< 1 x 3.6, right of the origin and above it.

}  // namespace demos::paintings
