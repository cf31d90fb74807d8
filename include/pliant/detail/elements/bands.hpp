#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <utility>
#include <vector>

#include <pliant/detail/elements/kernels.hpp>

// A band is the springs that join each mass to the one a fixed number of places on. A grid is a few bands, however it
// was built.

namespace pliant::detail {

template <Scalar T>
struct Bands {
    static constexpr std::size_t most = 8;
    static constexpr std::size_t fewest_masses = 128;

    std::vector<std::uint32_t> offsets;  ///< From the first end to the second, for each band.
    std::size_t reach = 0;               ///< The greatest of those, rounded up to whole blocks of eight.
    /// For each block of eight masses, and in it for each band: rest lengths, stiffnesses, and dampings if there are
    /// any.
    std::vector<PerLane<T>> constants;
    bool damped = false;

    [[nodiscard]] std::size_t per_band() const { return damped ? 3 : 2; }

    void clear() {
        offsets.clear();
        constants.clear();
        reach = 0;
    }
};

/// A spring's lower mass, and how many places on its other one is.
template <Scalar T>
std::pair<MassIndex, std::uint32_t> band_place(const Record<Stretch, T>& spring) {
    const auto [a, b] = spring.masses;
    return {lesser(a, b), greater(a, b) - lesser(a, b)};
}

/// Moves to `banded` the springs that fill at least half of a band, and makes `bands` of them, if they are most of the
/// springs. Both must be empty.
template <Scalar T>
void find_bands(std::vector<Record<Stretch, T>>& springs, std::size_t mass_count,
                std::vector<Record<Stretch, T>>& banded, Bands<T>& bands) {
    if (mass_count < bands.fewest_masses) return;
    std::vector<std::size_t> counts(mass_count);
    for (const Record<Stretch, T>& spring : springs) ++counts[band_place(spring).second];
    std::size_t held = 0;
    for (std::uint32_t offset = 1; offset < mass_count && bands.offsets.size() < bands.most; ++offset) {
        if (2 * counts[offset] < mass_count) continue;
        bands.offsets.push_back(offset);
        held += counts[offset];
    }
    if (2 * held <= springs.size()) return bands.clear();

    const std::size_t count = bands.offsets.size();
    bands.reach = (bands.offsets.back() + width - 1) / width * width;
    bands.damped = std::any_of(springs.begin(), springs.end(), [](auto& spring) { return spring.damping > 0; });
    bands.constants.assign((mass_count + width - 1) / width * count * bands.per_band(), {});
    // Band by band and low end first, the order in which they make runs.
    banded.resize(mass_count * count);
    const auto is_vacant = [](const Record<Stretch, T>& spring) { return spring.masses[0] == spring.masses[1]; };
    std::erase_if(springs, [&](const Record<Stretch, T>& spring) {
        const auto [first, offset] = band_place(spring);
        const auto band = static_cast<std::size_t>(std::find(bands.offsets.begin(), bands.offsets.end(), offset) -
                                                   bands.offsets.begin());

        if (band == count || !is_vacant(banded[band * mass_count + first])) return false;
        (banded[band * mass_count + first] = spring).masses = {first, first + offset};
        PerLane<T>* own = &bands.constants[(first / width * count + band) * bands.per_band()];
        own[0][first % width] = spring.rest;
        own[1][first % width] = spring.stiffness;
        if (bands.damped) own[2][first % width] = spring.damping;
        return true;
    });
    std::erase_if(banded, is_vacant);
}

/// N/m: if the springs lie in a few bands, a bound on the stiffness that any motion of a large body meets. Those are
/// part of an endless lattice, where a wave of `step` radians from mass to mass meets 2 k (1 - cos(offset x step)) in
/// each.
template <Scalar T>
std::optional<T> lattice_stiffness(const std::vector<Record<Stretch, T>>& springs, std::size_t mass_count) {
    constexpr std::uint32_t samples_per_turn = 64;
    constexpr T between_samples = T(1.002);
    if (mass_count < Bands<T>::fewest_masses) return {};
    std::vector<std::pair<std::uint32_t, T>> bands;
    std::vector<std::uint8_t> seen(mass_count);
    std::uint32_t longest = 0;
    for (const Record<Stretch, T>& spring : springs) {
        const auto [first, offset] = band_place(spring);
        auto band =
            std::find_if(bands.begin(), bands.end(), [&, wanted = offset](auto each) { return each.first == wanted; });
        if (band == bands.end()) band = bands.insert(band, {offset, T(0)});
        const auto bit = static_cast<std::uint8_t>(1U << (band - bands.begin()));
        if (bands.size() > Bands<T>::most || (seen[first] & bit) != 0) return {};
        seen[first] |= bit;
        band->second = greater(band->second, spring.stiffness);
        longest = greater(longest, offset);
    }
    if (std::size_t{longest} * width > mass_count) return {};
    const std::uint64_t samples = std::uint64_t{samples_per_turn} * longest;
    T peak = 0;
    for (std::uint64_t step = 1; 2 * step <= samples; ++step) {
        T sum = 0;
        for (const auto& [offset, stiffness] : bands) {
            const T turns = T(static_cast<int>(offset * step % samples)) / T(static_cast<int>(samples));
            sum += 2 * stiffness * (1 - direction(2 * pi<T> * turns).x);
        }
        peak = greater(peak, sum);
    }
    return peak * between_samples;
}

}  // namespace pliant::detail
