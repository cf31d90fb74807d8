#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <optional>
#include <span>

#include <pliant/detail/queries/ray.hpp>

namespace pliant::detail {

/// Joins the stretches of a ray that lie in a body's strokes, in whatever order they come. A query may not allocate, so
/// one round over the strokes finds only the nearest few that are apart, and the next goes on from there.
template <Scalar P>
class RayStretches {
public:
    struct Stretch {
        typename Ray<P>::Entry entry;
        P exit;  ///< As a fraction.
    };

    /// Stretches that are no farther apart than `rounding` are one.
    explicit RayStretches(P rounding) : rounding_(rounding) {}

    void add(Stretch added) {
        const P fraction = added.entry.fraction;
        if (fraction < start_ || (horizon_ && fraction >= *horizon_)) return;
        Stretch* const end = list_.data() + size_;
        Stretch* const first = std::partition_point(
            list_.data(), end, [&](const Stretch& each) { return each.exit + rounding_ < fraction; });
        Stretch* last = first;
        for (; last != end && last->entry.fraction <= added.exit + rounding_; ++last) {
            if (last->entry.fraction <= added.entry.fraction) added.entry = last->entry;
            added.exit = greater(added.exit, last->exit);
        }
        if (last == first) std::copy_backward(first, end, end + 1);
        if (last > first + 1) std::copy(last, end, first + 1);
        *first = added;
        size_ = size_ + 1 - static_cast<std::size_t>(last - first);
        if (size_ == list_.size()) horizon_ = list_[--size_].entry.fraction;
    }

    /// Those of this round, in order.
    [[nodiscard]] std::span<const Stretch> found() const { return {list_.data() + carried_, size_ - carried_}; }

    /// Starts another round, if this one left some out. The last stretch stays, since those may yet join it.
    bool go_on() {
        if (!horizon_) return false;
        start_ = *horizon_;
        horizon_.reset();
        list_[0] = list_[size_ - 1];
        size_ = carried_ = 1;
        return true;
    }

private:
    static constexpr std::size_t room = 64;

    std::array<Stretch, room> list_;
    std::size_t size_ = 0;
    std::size_t carried_ = 0;  ///< From the round before.
    P rounding_;
    P start_ = 0;               ///< Earlier entries were for earlier rounds,
    std::optional<P> horizon_;  ///< and those from here on are for later ones.
};

}  // namespace pliant::detail
