#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <memory>
#include <vector>

#include <pliant/detail/elements/bands.hpp>

// One sweep over the masses finds the forces of all the bands, with no gather, no scatter and no clash between threads.

namespace pliant::detail {
inline namespace PLIANT_TARGET {

/// A few arrays of points, of which only the latest entries are kept, so that they stay in the fastest cache.
template <Scalar T>
class Windows {
public:
    Windows(std::vector<T>& memory, std::size_t count, std::size_t kept)
        : mask_(std::bit_ceil(kept) - 1), stride_(mask_ + 1 + width) {
        const std::size_t size = 2 * count * stride_;
        memory.assign(size + width, T(0));
        void* start = memory.data();
        std::size_t room = memory.size() * sizeof(T);
        data_ = static_cast<T*>(std::align(std::bit_floor(sizeof(PerLane<T>)), size * sizeof(T), start, room));
    }

    /// Eight entries from any index on. Those before 0 are zero.
    [[nodiscard]] PLIANT_INLINE V2<Wide<T>> load(std::size_t window, std::size_t index) const {
        const T* x = data_ + 2 * window * stride_ + (index & mask_);
        return {Wide<T>::load(x), Wide<T>::load(x + stride_)};
    }

    /// `index` is a multiple of eight. The first eight are repeated at the end, for the loads that wrap around.
    PLIANT_INLINE void store(std::size_t window, std::size_t index, V2<Wide<T>> points) const {
        const auto put = [&](T* x) {
            Wide<T>::store(x, points.x);
            Wide<T>::store(x + stride_, points.y);
        };
        T* x = data_ + 2 * window * stride_;
        put(x + (index & mask_));
        if ((index & mask_) == 0) put(x + mask_ + 1);
    }

private:
    std::size_t mask_;
    std::size_t stride_;
    T* data_ = nullptr;
};

/// Calls `take(index, forces)` for each block of eight masses from `begin` to `end`, which are multiples of eight.
/// Reading runs ahead of the springs, and the sums trail them, so that no load waits for a store.
/// `Count` is the number of bands, or 0 for any.
template <bool Damped, std::size_t Count, Scalar T, class Take>
PLIANT_FLATTEN void sweep_bands(const Bands<T>& bands, const V2<T>* x, const V2<T>* v, std::size_t mass_count,
                                std::size_t begin, std::size_t end, std::vector<T>& memory, Take take) {
    using W = Wide<T>;
    enum : std::size_t { positions, velocities, on_first_ends, on_second_ends };
    constexpr std::size_t gap = 4 * width;
    constexpr std::size_t per_band = Damped ? 3 : 2;
    const std::size_t count = Count > 0 ? Count : bands.offsets.size();
    const auto for_each_band = [=](auto action) {
        if constexpr (Count > 0) {
            unrolled<Count>(action);
        } else {
            for (std::size_t band = 0; band < count; ++band) action(band);
        }
    };
    const std::size_t lead = bands.reach + gap;
    std::array<std::size_t, Bands<T>::most> offsets{};
    std::copy_n(bands.offsets.begin(), count, offsets.begin());
    const Windows<T> windows(memory, on_second_ends + count, lead + 2 * width);

    const std::size_t first = begin - lesser(begin, bands.reach);
    const PerLane<T>* constants = &bands.constants[first / width * count * per_band];
    const auto read_in = [&](std::size_t i) {
        windows.store(positions, i, load_padded(x, i, mass_count));
        if constexpr (Damped) windows.store(velocities, i, load_padded(v, i, mass_count));
    };
    const auto pull = [&](std::size_t i) {
        const V2<W> here = windows.load(positions, i);
        V2<W> sum{T(0), T(0)};
        for_each_band([&](std::size_t band) {
            const std::size_t other = i + offsets[band];
            const auto m = Stretch::measure<W>({windows.load(positions, other) - here}, W::load(constants[0].data()));
            W tension = W::load(constants[1].data()) * m.error;
            if constexpr (Damped) {
                const V2<W> parting = windows.load(velocities, other) - windows.load(velocities, i);
                tension = tension + W::load(constants[2].data()) * dot(m.gradient[0], parting);
            }
            const V2<W> force = m.gradient[0] * tension;
            windows.store(on_second_ends + band, i, force);
            sum += force;
            constants += per_band;
        });
        windows.store(on_first_ends, i, sum);
    };
    const auto add_up = [&](std::size_t i) {
        V2<W> sum = windows.load(on_first_ends, i);
        for_each_band([&](std::size_t band) { sum -= windows.load(on_second_ends + band, i - offsets[band]); });
        take(i, sum);
    };

    for (std::size_t i = first; i < first + lead; i += width) read_in(i);
    for (std::size_t i = first; i < end + gap; i += width) {
        read_in(i + lead);
        if (i < end) pull(i);
        if (i >= begin + gap) add_up(i - gap);
    }
}

}  // namespace PLIANT_TARGET
}  // namespace pliant::detail
