#pragma once

#include <pliant/pliant.hpp>

#include <cstdint>
#include <initializer_list>
#include <string_view>

// The bodies that the reference scenes are made of.

namespace reference {

/// 16 masses, radius 0.5, 1 kg.
pliant::Blueprint standard_blob();

/// 1 x 1, with 4 x 4 masses.
pliant::Blueprint standard_box(float stiffness = 2e4f, float mass = 1);

/// A solid of square cells, one for each '#', with the top row first. It must have no holes. It is centered.
pliant::Blueprint cell_shape(std::initializer_list<std::string_view> rows, float cell, float mass, float stiffness);

/// The same numbers on every platform, which the standard distributions don't promise.
class Random {
public:
    explicit Random(std::uint64_t seed) : state_(seed) {}

    float between(float least, float most);
    /// As likely to be in one octave as in another.
    float spread(float least, float most);
    int below(int count);

private:
    std::uint64_t state_;
};

}  // namespace reference
