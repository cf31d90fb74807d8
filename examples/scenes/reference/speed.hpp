#pragma once

#include <pliant/pliant.hpp>

// The scenes that the benchmarks time.

namespace reference {

pliant::WorldDef sheet_settings();
/// n x n masses of 0.01 kg, 0.05 apart, hung from the top row by springs of 5000 N/m. The bottom row comes first.
pliant::BodyId add_sheet(pliant::World& world, int n);

pliant::WorldDef pile_settings();
/// n bodies in ten rows, in an open bin.
void add_pile(pliant::World& world, int n, const pliant::Blueprint& shape = pliant::blob().value());

/// Likewise, of lobed shapes that `polygon` meshes, no two alike.
void add_sprites(pliant::World& world, int n);

/// What a blob does when it is dropped 2 m.
struct Squash {
    float least_height = 1;  ///< As a share of that at rest.
    float least_area = 1;    ///< Likewise.
    float bounce = 0;        ///< m, the most that its bottom rose again.

    [[nodiscard]] bool passes() const { return least_height <= 0.8f && least_area >= 0.9f && bounce >= 0.2f; }
};

/// `world` is empty.
Squash measure_squash(pliant::World& world);
bool passes_squash(const pliant::WorldDef& settings);

}  // namespace reference
