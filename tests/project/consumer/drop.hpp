#pragma once

#include <pliant/fwd.hpp>

/// Where the center of a blob of radius 0.5 is, 5 s after it was dropped from `start` onto a floor at y = 0.
pliant::Vec2 drop_blob(pliant::Vec2 start);
