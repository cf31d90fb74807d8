#pragma once

#include <concepts>
#include <cstddef>
#include <span>

#include <pliant/api/liquid_surface.hpp>
#include <pliant/detail/base/indirect.hpp>
#include <pliant/detail/skins/surface_mesher.hpp>
#include <pliant/detail/state/access.hpp>

namespace pliant {
namespace detail {

/// Of the one liquid, or of all if its id is null.
template <Scalar T>
Status build_surface([[maybe_unused]] SurfaceMesher<T>& mesher, [[maybe_unused]] const Liquids<T>& liquids,
                     [[maybe_unused]] LiquidId only, [[maybe_unused]] T blend) {
    // No other world can have a liquid.
    if constexpr (std::floating_point<T>) {
        for (const LiquidId id : liquids.kinds.keys()) {
            if ((!only || id == only) && !mesher.field.add(liquids.kinds[id], usable_blend(blend)))
                return Error{ErrorCode::too_large, "liquid surface: the particles are scattered over too many tiles"};
        }
        mesher.build();
    }
    return {};
}

}  // namespace detail

template <Scalar T>
Status BasicLiquidSurface<T>::rebuild(const BasicWorld<T>& world, T blend) {
    mesher_->clear();
    return detail::build_surface(*mesher_, detail::state_of(world).liquids, {}, blend);
}

template <Scalar T>
Status BasicLiquidSurface<T>::rebuild(const BasicWorld<T>& world, LiquidId liquid, T blend) {
    mesher_->clear();
    if (!world.liquid(liquid)) return detail::stale_liquid;
    return detail::build_surface(*mesher_, detail::state_of(world).liquids, liquid, blend);
}

template <Scalar T>
std::size_t BasicLiquidSurface<T>::vertex_count() const {
    return mesher_->positions.size();
}

template <Scalar T>
Status BasicLiquidSurface<T>::write_positions(const BasicPointBuffer<T>& out) const {
    return out.fill(vertex_count(), [&](std::size_t i) { return mesher_->positions[i]; });
}

template <Scalar T>
std::span<const Rgba> BasicLiquidSurface<T>::colors() const {
    return mesher_->colors;
}

template <Scalar T>
std::span<const int> BasicLiquidSurface<T>::indices() const {
    return mesher_->indices;
}

template <Scalar T>
std::size_t BasicLiquidSurface<T>::outline_count() const {
    return mesher_->outline_ends.size();
}

template <Scalar T>
std::span<const int> BasicLiquidSurface<T>::outline(std::size_t index) const {
    if (index >= outline_count()) return {};
    const std::size_t begin = index > 0 ? mesher_->outline_ends[index - 1] : 0;
    return std::span<const int>(mesher_->outlines).subspan(begin, mesher_->outline_ends[index] - begin);
}

}  // namespace pliant
