#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <numeric>
#include <vector>

#include <pliant/detail/skins/sparse_grid.hpp>
#include <pliant/detail/state/liquid.hpp>

namespace pliant::detail {

/// The share of the plane that liquid covers, blurred, at the nodes of a grid. It is kept in tiles, where there is any.
///
/// The blur is a cubic B-spline with knots two cells apart. It is a product of one factor for each axis, and yet nearly
/// round, and a row of particles leaves almost no ripple in it.
template <Scalar T>
class LiquidField {
public:
    using Precise = typename ScalarTraits<T>::Precise;
    using Tint = std::array<T, 4>;  ///< Red, green, blue and alpha.

    static constexpr std::size_t side = 8;  ///< Of a tile, in cells. A particle reaches as many nodes each way.
    static constexpr std::size_t tint_side = side / 2;
    static constexpr T cell = T(0.6);  ///< In spacings. Less shows single particles, and more rounds off corners.
    /// At the surface. At a half it would keep the area, and leave a gap at a wall wherever it ripples.
    static constexpr T level = T(0.45);

    struct Tile {
        std::array<std::array<T, side>, side> cover{};               ///< By row, then by column.
        std::array<std::array<Tint, tint_side>, tint_side> tints{};  ///< Times the cover, at every other node.
    };

    void clear() {
        grid_.clear();
        samples_.clear();
    }

    /// False if the tiles are too many.
    bool add(const Liquid<T>& liquid, T blend) {
        cell_size_ = static_cast<Precise>(cell * liquid.def.spacing);
        for (const Particle<T>& particle : liquid.particles) {
            const V2<Precise> place =
                (particle.position - converted<Precise>(particle.travel * (1 - blend))) / cell_size_;
            const Split x = split(place.x), y = split(place.y);
            const auto& [first, second] = particle.color;
            samples_.push_back(
                {grid_.add_quad(x.tile, y.tile), {x.rest, y.rest}, {first.x, first.y, second.x, second.y}});
            if (grid_.size() > limits::surface_tiles) return false;
        }
        return true;
    }

    /// The blur would thin drops and streams to nothing, so a particle with little around it is spread a second time.
    void blur() {
        grid_.link();
        refill(tiles_, grid_.size());
        for (const Sample& sample : samples_) spread(sample, 1);
        for (Sample& sample : samples_)
            sample.boost = drop_boost * squared(greater(company - cover_around(sample), T(0)));
        for (const Sample& sample : samples_) {
            if (sample.boost > 0) spread(sample, sample.boost);
        }
    }

    [[nodiscard]] const SparseGrid& grid() const { return grid_; }
    [[nodiscard]] const Tile& tile(std::uint32_t index) const { return tiles_[index]; }

    /// m, of a place that is given in cells from a tile's corner.
    [[nodiscard]] V2<T> position(std::uint32_t tile, V2<T> place) const {
        const V2<Precise> corner{static_cast<Precise>(grid_[tile].x), static_cast<Precise>(grid_[tile].y)};
        return converted<T>((corner * static_cast<Precise>(side) + converted<Precise>(place)) * cell_size_);
    }

private:
    static constexpr T company = T(0.8);     ///< The cover around a particle that needs no boost. The top row has 0.75.
    static constexpr T drop_boost = T(3.2);  ///< Gives a lone drop the area that it stands for.
    static constexpr T particle_area = 1 / (4 * cell * cell);  ///< In squares between knots.

    struct Sample {
        std::uint32_t tile = 0;  ///< The first of the quad that it reaches.
        V2<T> place{};           ///< In cells from that tile's corner.
        Tint tint{};
        T boost = 0;
    };

    struct Split {
        std::int64_t tile;
        T rest;  ///< From 4 to 12 cells, so the particle leaves the quad's border at 0, and every outline is closed.
    };

    using Weights = std::array<std::array<T, side>, 2>;  ///< For the nodes of two tiles in a row.

    static Split split(Precise cells) {
        constexpr Precise farthest = Precise(1e15), stride = static_cast<Precise>(side);
        const Precise bounded = clamped(cells, -farthest, farthest);
        const Precise shifted = bounded / stride - Precise(0.5);
        const auto truncated = static_cast<std::int64_t>(shifted);
        const std::int64_t tile = truncated - (shifted < static_cast<Precise>(truncated) ? 1 : 0);
        return {tile, static_cast<T>(bounded - static_cast<Precise>(tile) * stride)};
    }

    static Weights weights_at(T place) {
        // Written without a comparison, so that it is vectorized.
        const auto cubed_if_positive = [](T value) { return squared(value) * (value + std::abs(value)) / 2; };
        Weights weights;
        for (std::size_t half = 0; half < 2; ++half) {
            const T start = static_cast<T>(half * side) - place;
            for (int i = 0; i < static_cast<int>(side); ++i) {
                const T knots = std::abs(start + static_cast<T>(i)) / 2;
                weights[half][static_cast<std::size_t>(i)] =
                    (cubed_if_positive(2 - knots) - 4 * cubed_if_positive(1 - knots)) * (T(1) / 6);
            }
        }
        return weights;
    }

    /// The first of the `side` rows or columns that a particle reaches.
    static std::size_t first_node(T place) {
        return lesser(static_cast<std::size_t>(static_cast<int>(place)) + 1 - side / 2, side);
    }

    void spread(const Sample& sample, T amount) {
        const auto quad = grid_[sample.tile].quad;
        const Weights across = weights_at(sample.place.x), up = weights_at(sample.place.y);
        const Tint tint = sample.tint;
        const std::size_t left = first_node(sample.place.x), bottom = first_node(sample.place.y);
        for (std::size_t y = bottom; y < bottom + side; ++y) {
            const T weight = up[y / side][y % side] * amount * particle_area;
            for (std::size_t half = 0; half < 2; ++half) {
                auto& row = tiles_[quad[y / side * 2 + half]].cover[y % side];
                for (std::size_t x = 0; x < side; ++x) row[x] += across[half][x] * weight;
            }
            if (y % 2 != 0) continue;
            for (std::size_t x = left + left % 2; x < left + side; x += 2) {
                Tint& sum = tiles_[quad[y / side * 2 + x / side]].tints[y % side / 2][x % side / 2];
                const T share = across[x / side][x % side] * weight;
                for (std::size_t part = 0; part < sum.size(); ++part) sum[part] += tint[part] * share;
            }
        }
    }

    /// Averaged by the same blur, so that it doesn't depend on where the nodes are, and a moving drop doesn't flicker.
    [[nodiscard]] T cover_around(const Sample& sample) const {
        const auto quad = grid_[sample.tile].quad;
        const Weights across = weights_at(sample.place.x), up = weights_at(sample.place.y);
        const std::size_t bottom = first_node(sample.place.y);
        std::array<T, side> sums{};
        for (std::size_t y = bottom; y < bottom + side; ++y) {
            const auto& left = tiles_[quad[y / side * 2]].cover[y % side];
            const auto& right = tiles_[quad[y / side * 2 + 1]].cover[y % side];
            for (std::size_t x = 0; x < side; ++x)
                sums[x] += (left[x] * across[0][x] + right[x] * across[1][x]) * up[y / side][y % side];
        }
        return std::accumulate(sums.begin(), sums.end(), T(0)) / 4;  // A square between knots has four nodes.
    }

    SparseGrid grid_;
    std::vector<Sample> samples_;
    std::vector<Tile> tiles_;
    Precise cell_size_ = 0;  ///< m.
};

}  // namespace pliant::detail
