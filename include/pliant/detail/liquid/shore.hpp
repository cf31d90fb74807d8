#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <vector>

#include <pliant/detail/base/sort.hpp>
#include <pliant/detail/liquid/bank.hpp>
#include <pliant/detail/liquid/pairs.hpp>

namespace pliant::detail {

/// The banks around a flow, and which of them each particle may reach.
template <Scalar T>
class Shore {
public:
    struct Touch {
        std::uint32_t bank;
        bool is_hidden = false;  ///< Behind another, like the inner side of a tile. It adds no density.
    };

    /// A particle that has banks within reach.
    struct Wader {
        std::uint32_t particle, first, count;
    };

    std::vector<Bank<T>> banks;  ///< Whichever is later wins.

    [[nodiscard]] const std::vector<Wader>& waders() const { return waders_; }
    [[nodiscard]] std::span<const Touch> touches(const Wader& wader) const {
        return {&touches_[wader.first], wader.count};
    }

    /// By block: all that its particles may feel.
    [[nodiscard]] const std::vector<Box<T>>& reaches() const { return reaches_; }

    /// m, for something that moves by `travel` while the lists are to serve.
    static T leeway_for(T travel, T spacing) { return Tune::leeway * spacing + Tune::haste * travel; }

    /// Finds the reaches, for the `duration` to come.
    void foresee(const Flow<T>& flow, T duration) {
        reaches_.resize(flow.blocks());
        leeways_.resize(flow.blocks());
        listed_at_ = flow.x;
        flow.for_each_block([&](std::size_t block) {
            const std::size_t first = block * width;
            const T fastest =
                length_squared(Wide<T>::load(&flow.v[first])).fold([](T a, T b) { return greater(a, b); });
            leeways_[block] = leeway_for(square_root(fastest) * duration, flow.scale.spacing);
            reaches_[block] = inflated(bounds_of(&flow.x[first], lesser<std::size_t>(width, flow.count - first)),
                                       Tune::bank_range * flow.scale.spacing + leeways_[block]);
        });
    }

    /// After `foresee`, and once the banks are set.
    void list(const Flow<T>& flow, const Liquids<T>& liquids) {
        tree_.clear();
        listed_banks_.clear();
        for (std::uint32_t i = 0; i < banks.size(); ++i) {
            const Bank<T>& bank = banks[i];
            tree_.insert(inflated(box_around(bank.now.a, bank.now.b), bank.radius + bank.leeway), i);
            listed_banks_.push_back({bank.now.a, bank.now.b});
        }
        waders_.clear();
        touches_.clear();
        for (std::size_t block = 0; block < flow.blocks(); ++block) list_block(flow, liquids, block);
        for (const Wader& wader : waders_) mark_hidden(flow, wader);
    }

    /// Calls `visit(number)` for each bank that may be within `distance` of `bank`.
    template <class Visit>
    void for_each_near(const Bank<T>& bank, T distance, Visit visit) const {
        tree_.query(inflated(box_around(bank.now.a, bank.now.b), bank.radius + distance), visit);
    }

    /// Whether a particle or a bank will leave its leeway in this substep.
    [[nodiscard]] PLIANT_FLATTEN bool is_outrun(const Flow<T>& flow, T h) const {
        for (std::size_t i = 0; i < banks.size(); ++i) {
            const auto [a, b] = listed_banks_[i];
            if (greater(length_squared(banks[i].next.a - a), length_squared(banks[i].next.b - b)) >
                squared(banks[i].leeway))
                return true;
        }
        for (std::size_t block = 0; block < flow.blocks(); ++block) {
            const EightAt<T> at{block * width};
            const auto moved = at(flow.x.data()) - at(listed_at_.data()) + at(flow.v.data()) * at.all(h);
            if (less_bits(at.all(squared(leeways_[block])), length_squared(moved)) != 0) return true;
        }
        return false;
    }

    /// Parts the neighbors that have an edge between them, so that nothing is felt through a thin wall.
    void separate(const Flow<T>& flow, Pairs<T>& pairs) const {
        for (const Wader& wader : waders_) {
            const V2<T> own = flow.x[wader.particle];
            for (const Touch touch : touches(wader)) {
                const Bank<T>& bank = banks[touch.bank];
                if (!bank.faces(bank.now.local(own))) continue;
                pairs.drop_if(flow, wader.particle, [&](std::uint32_t other) {
                    return crossing_share(own, flow.x[other], bank.now.a, bank.now.b).has_value();
                });
            }
        }
    }

    /// Moves the particles through a substep. Whatever else happened, no path crosses a bank. Calls
    /// `on_trapped(particle)` for each that had no room. `first_collider` is the first bank that may take a particle's
    /// momentum.
    template <class OnTrapped>
    void move(Flow<T>& flow, T h, std::uint32_t first_collider, OnTrapped on_trapped) {
        ends_.resize(waders_.size());
        for (std::size_t i = 0; i < waders_.size(); ++i) {
            if (!guard(flow, waders_[i], h, first_collider, ends_[i])) on_trapped(waders_[i].particle);
        }
        combine(flow.x.data(), flow.x.data(), flow.v.data(), h, flow.count);
        for (std::size_t i = 0; i < waders_.size(); ++i) flow.x[waders_[i].particle] = ends_[i];
    }

private:
    using Tune = LiquidTuning<T>;

    struct Candidate {
        std::uint32_t bank;
        unsigned lanes;

        bool operator<(const Candidate& other) const { return bank < other.bank; }
    };

    void list_block(const Flow<T>& flow, const Liquids<T>& liquids, std::size_t block) {
        const EightAt<T> at{block * width};
        const T range = Tune::bank_range * flow.scale.spacing + leeways_[block];
        candidates_.clear();
        tree_.query(reaches_[block], [&](std::uint32_t number) {
            const Bank<T>& bank = banks[number];
            const auto away = offset_from_segment(at(flow.x.data()), at.all(bank.now.a), at.all(bank.now.b));
            const unsigned lanes = less_bits(length_squared(away), at.all(squared(range + bank.radius + bank.leeway)));
            if (lanes != 0) candidates_.push_back({number, lanes});
        });
        sort(candidates_);
        for (std::size_t lane = 0; lane < width && at.index + lane < flow.count && !candidates_.empty(); ++lane) {
            const auto particle = static_cast<std::uint32_t>(at.index + lane);
            const auto first = static_cast<std::uint32_t>(touches_.size());
            const Filter& filter = liquids.kinds[flow.refs[particle].liquid].def.filter;
            for (const auto [bank, lanes] : candidates_) {
                if (((lanes >> lane) & 1U) != 0 && collide(filter, banks[bank].filter)) touches_.push_back({bank});
            }
            const auto count = static_cast<std::uint32_t>(touches_.size()) - first;
            if (count > 0) waders_.push_back({particle, first, count});
        }
    }

    void mark_hidden(const Flow<T>& flow, const Wader& wader) {
        const V2<T> own = flow.x[wader.particle];
        const T range = 2 * Tune::bank_range * flow.scale.spacing;
        const std::span<Touch> all(&touches_[wader.first], wader.count);
        for (Touch& touch : all) {
            const Bank<T>& bank = banks[touch.bank];
            const V2<T> local = bank.now.local(own);
            if (all.size() == 1 || bank.is_lone || !bank.faces(local) ||
                length_squared(local - bank.now.foot(local)) > squared(range))
                continue;
            const T inset = lesser(Tune::clearance * flow.scale.spacing, bank.now.length / 2);
            const V2<T> seen = bank.now.a + bank.now.along * clamped(local.x, inset, bank.now.length - inset);
            for (const Touch other : all) {
                const EdgeFrame<T>& screen = banks[other.bank].now;
                // Of two that lie on each other, the later counts.
                const T lift = (other.bank > touch.bank ? 1 : -1) * Tune::least_distance * flow.scale.spacing;
                const V2<T> end = seen + normalized(seen - own) * lift;
                touch.is_hidden = touch.is_hidden || (other.bank != touch.bank && !banks[other.bank].is_lone &&
                                                      banks[other.bank].faces(screen.local(own)) &&
                                                      crossing_share(own, end, screen.a, screen.b));
            }
        }
    }

    /// If sliding along the banks fails, the particle stays where it was, as seen from the last that stopped it.
    bool guard(Flow<T>& flow, const Wader& wader, T h, std::uint32_t first_collider, V2<T>& end) const {
        constexpr int slides = 4;
        const V2<T> start = flow.x[wader.particle];
        V2<T>& velocity = flow.v[wader.particle];
        end = start + velocity * h;
        for (int pass = 0; pass < slides + 2; ++pass) {
            const T clearance = (pass < slides ? Tune::clearance : Tune::least_distance) * flow.scale.spacing;
            bool is_clear = true;
            for (const Touch touch : touches(wader)) {
                const Bank<T>& bank = banks[touch.bank];
                const auto change = deflection(bank, start, end, clearance);
                if (!change) continue;
                is_clear = false;
                const V2<T> path = bank.path(change->share);
                if (pass < slides) {
                    end += change->normal * change->depth;
                    const T parting = dot(velocity - path / h, change->normal);
                    if (touch.bank >= first_collider) velocity -= change->normal * lesser(parting, T(0));
                } else if (pass == slides || (path == V2<T>{} && touch.bank >= first_collider)) {
                    end = start + path;
                    if (touch.bank >= first_collider) velocity = path / h;
                }
            }
            if (is_clear) return true;
        }
        return false;
    }

    BoxTree<T, std::uint32_t> tree_;
    std::vector<Box<T>> reaches_;
    std::vector<T> leeways_;  ///< By block.
    std::vector<V2<T>> listed_at_;
    std::vector<std::array<V2<T>, 2>> listed_banks_;
    std::vector<Candidate> candidates_;
    std::vector<Wader> waders_;
    std::vector<Touch> touches_;
    std::vector<V2<T>> ends_;  ///< By wader, of its path.
};

}  // namespace pliant::detail
