#pragma once

#include <array>
#include <cstddef>
#include <vector>

#include <pliant/detail/state/demands.hpp>
#include <pliant/detail/state/spectrum.hpp>
#include <pliant/detail/state/whole_motion.hpp>

// The slowest and the fastest vibration of a body about its rest shape.

namespace pliant::detail {

/// One way in which a body can vibrate.
template <Scalar T>
struct Mode {
    T stiffness = 0;  ///< Its angular frequency squared, per tick squared.
    T damping = 0;    ///< Per tick.

    /// Hz.
    [[nodiscard]] T frequency() const { return square_root(stiffness) / (2 * pi<T> * tick<T>); }
};

template <Scalar T>
struct Wobble {
    Mode<T> whole;    ///< What shows as the wobble of the whole body.
    Mode<T> broad;    ///< That one, or a slower ripple.
    Mode<T> slowest;  ///< That one, or the swing of a thin part.
    T squash = 1;     ///< The frequency that a squash mostly rings at, over the broad one. 1 if it has a long axis.
};

/// The most by which an effective mass may slow a vibration. Its matrix would lose too many digits past that.
template <Scalar T>
inline constexpr T greatest_slowing = ShortRanged<T> ? T(300) : T(1e5);

template <Scalar T>
class Modes {
public:
    /// Its elements are packed. It must outlive the other calls.
    void look_at(const Body<T>& body) {
        body_ = &body;
        linearize(body.prepared, body.masses.rest.data(), true, linear_);
        T gyration = tiny<T>;
        for (std::size_t i = 0; i < body.masses.size(); ++i)
            gyration += length_squared(shape().offsets[i]) * shape().shares[i];
        zoom_ = 1 / square_root(gyration);
    }

    /// Of a free body, by inverse iteration. If its matrix would cost too much, it is the slowest of the simplest ways
    /// to squash, shear and bend the body, and the true one is no faster (Rayleigh). `fastest` bounds the stiffness.
    Mode<T> slowest(T fastest) {
        constexpr std::size_t widest_band = 80;
        constexpr std::size_t most_masses = 50'000;
        const std::size_t count = body_->masses.size();
        try_simplest();
        span_ = 0;
        slowest_rate_ = greater(square_root(fastest) / greatest_slowing<T>, tiny<T>);
        if (count > most_masses || matrix_.arrange(linear_, count) > widest_band) return simplest_;
        field_ = mix_;
        return iterate(full_rounds);
    }

    /// The whole body's wobble is its slowest mode, but for two kinds. A few that move
    /// little of the mass are passed over: a tail must not set the stiffness of a cat. And in a shape without a long
    /// axis it is the squash, if only ripples are a little slower.
    Wobble<T> wobble() {
        constexpr T least_share = T(0.15);
        constexpr std::size_t most_passed_over = 12;
        constexpr T roundness = T(0.1);
        constexpr T ripple_margin = T(2.25);
        constexpr int squash_rounds = 2;
        const Mode<T> first = slowest(fastest().stiffness);
        if (span_ == 0) return {first, first, first};
        Mode<T> mode = first;
        for (T share = participation(); share < least_share && passed_over_.size() < most_passed_over * mix_.size();
             share += participation()) {
            passed_over_.insert(passed_over_.end(), field_.begin(), field_.end());
            field_ = mix_;
            mode = iterate(full_rounds);
        }
        Mode<T> squash{mode.stiffness * ripple_margin, 0};
        for (std::size_t trial = 0; trial < 2 && length(spread_) < roundness; ++trial) {
            fill_with(trial, {1, 0});
            if (const Mode<T> found = iterate(squash_rounds); found.stiffness < squash.stiffness) squash = found;
        }
        passed_over_.clear();
        return {squash.stiffness < mode.stiffness * ripple_margin ? squash : mode, mode, first, loudest_squash(mode)};
    }

    /// By power iteration, which comes within a few percent from below.
    Mode<T> fastest() {
        constexpr int rounds = 24;
        field_.resize(body_->masses.size());
        V2<T> way{1, 0};
        V2<T> turn = direction(golden_angle<T>);
        for (V2<T>& move : field_)
            move = way = normalized(turned(way, turn = turned(turn, direction(golden_angle<T>))));
        Mode<T> mode;
        for (int round = 0; round < rounds; ++round) {
            mode = respond();
            field_.swap(response_);
        }
        return mode;
    }

private:
    static constexpr T square_tick = tick<T> * tick<T>;
    static constexpr std::size_t trials = 5;
    static constexpr int full_rounds = 12;

    [[nodiscard]] const RestShape<T>& shape() const { return body_->prepared.shape; }

    /// Takes the field toward the slowest mode that it has some of.
    Mode<T> iterate(int rounds) {
        constexpr T least_span = 3;  // In radians of the mode. Less would set it too little apart from the next.
        constexpr T usual_span = 20;
        const Masses<T>& masses = body_->masses;
        respond();
        Mode<T> mode = simplest_;
        for (int round = 0; round < rounds; ++round) {
            const T rate = square_root(mode.stiffness);
            if (span_ * rate < least_span && span_ * slowest_rate_ * 2 < 1) {
                span_ = 1 / greater(rate / usual_span, slowest_rate_);
                matrix_.factor(linear_, shape(), masses.inverse_mass.data(), masses.rest.data(), {span_ * tick<T>, 0});
            }
            matrix_.filter(field_.data());
            mode = respond();
        }
        return mode;
    }

    /// As a multiple of the frequency of `broad`. In a spiky shape that mode has little of a squash.
    T loudest_squash(Mode<T> broad) {
        constexpr T stoutness = T(0.2);  // The spread of a 5 x 4 box. A longer one's squash is faster by nature.
        constexpr T highest = 8;
        constexpr T stride = T(1.01);
        constexpr T blur = T(0.08);  // Of the squared frequency. Nearer modes ring as one.
        if (length(spread_) >= stoutness) return 1;
        const T load = squared(span_ * square_root(broad.stiffness));
        const std::array spectra{spectrum_of(0, 1 + load), spectrum_of(1, 1 + load)};
        T loudest = 1;
        T greatest = 0;
        for (T ratio = 1; ratio < highest; ratio *= stride) {
            const T value = (1 + load) / (1 + load * squared(ratio));
            T share = 0;
            for (const Spectrum<T>& each : spectra) share += each.share_around(value, blur * value);
            if (share > greatest) loudest = ratio;
            greatest = greater(greatest, share);
        }
        return loudest;
    }

    /// Of the matrix's filter times `gain`, as a trial sees it.
    Spectrum<T> spectrum_of(std::size_t trial, T gain) {
        Spectrum<T> out;
        const auto size_of_field = [&] { return square_root(greater(product(field_.data(), field_.data()), tiny<T>)); };
        fill_with(trial, {1, 0});
        respond();
        for (std::size_t i = 0; i < out.size; ++i) {
            const T size = size_of_field();
            passed_over_.insert(passed_over_.end(), field_.begin(), field_.end());
            for (V2<T>& move : field_) move *= gain / size;
            matrix_.filter(field_.data());
            mix_ = field_;
            out.diagonal[i] = product(mix_.data(), &passed_over_[i * field_.size()]) / size;
            respond();
            out.beside[i] = product(mix_.data(), field_.data()) / size_of_field();
        }
        passed_over_.clear();
        return out;
    }

    /// Weighted by mass.
    [[nodiscard]] T product(const V2<T>* a, const V2<T>* b) const {
        T sum = 0;
        for (std::size_t i = 0; i < field_.size(); ++i) sum += dot(a[i], b[i]) * shape().shares[i];
        return sum;
    }

    /// About the share of the mass that the field moves.
    [[nodiscard]] T participation() const {
        T fourth = tiny<T>;
        for (std::size_t i = 0; i < field_.size(); ++i)
            fourth += squared(length_squared(field_[i])) * shape().shares[i];
        return squared(product(field_.data(), field_.data())) / fourth;
    }

    /// A squash, a shear, a stretch, or one of two bends.
    void fill_with(std::size_t trial, V2<T> axis) {
        field_.clear();
        for (const V2<T> offset : shape().offsets) {
            const auto [x, y] = turned_back(offset * zoom_, axis);
            const std::array<V2<T>, trials> moves{{{x, -y}, {y, x}, {x, 0}, {-2 * x * y, x * x}, {y * y, -2 * x * y}}};
            field_.push_back(turned(moves[trial], axis));
        }
    }

    /// Also makes a mix of them all, which has some of every mode whatever the body's symmetry.
    void try_simplest() {
        spread_ = {};
        for (std::size_t i = 0; i < shape().offsets.size(); ++i)
            spread_ += turned(shape().offsets[i] * zoom_, shape().offsets[i] * zoom_) * shape().shares[i];
        mix_.assign(shape().offsets.size(), {});
        for (std::size_t trial = 0; trial < trials; ++trial) {
            fill_with(trial, direction(heading(spread_) / 2));
            if (const Mode<T> mode = respond(); trial == 0 || mode.stiffness < simplest_.stiffness) simplest_ = mode;
            combine(mix_.data(), mix_.data(), field_.data(), 1 + T(static_cast<int>(trial)) / golden_angle<T>,
                    mix_.size());
        }
    }

    /// Makes the field a deformation of unit size, and finds the accelerations that would undo it.
    Mode<T> respond() {
        const std::vector<V2<T>>& offsets = shape().offsets;
        const T* inverse_mass = body_->masses.inverse_mass.data();
        for (std::size_t first = 0; first < passed_over_.size(); first += field_.size()) {
            const V2<T>* other = &passed_over_[first];
            const T share = product(field_.data(), other) / greater(product(other, other), tiny<T>);
            combine(field_.data(), field_.data(), other, -share, field_.size());
        }
        const WholeMotion<T> whole =
            body_->prepared.pinned ? WholeMotion<T>{} : whole_motion(shape(), offsets.data(), field_.data());
        T greatest = tiny<T>;
        for (std::size_t i = 0; i < field_.size(); ++i) {
            field_[i] = inverse_mass[i] > 0 ? field_[i] - whole.velocity - perp(offsets[i]) * whole.spin : V2<T>{};
            greatest = greater(greatest, absolute(field_[i].x) + absolute(field_[i].y));
        }
        T size = tiny<T>;
        response_.resize(field_.size());
        for (std::size_t i = 0; i < field_.size(); ++i) {
            field_[i] /= greatest;
            size += length_squared(field_[i]) * shape().shares[i];
            response_[i] = field_[i] * (shape().stiffness * square_tick);
        }

        Mode<T> mode;
        for (const auto& term : linear_.terms) {
            T error = 0;
            for (const auto& [mass, gradient] : linear_.slopes_of(term)) error += dot(gradient, field_[mass]);
            const T tension = term.stiffness * square_tick * error;
            mode.stiffness += tension * error;
            mode.damping += term.damping * tick<T> * error * error;
            for (const auto& [mass, gradient] : linear_.slopes_of(term))
                response_[mass] += gradient * (tension * inverse_mass[mass]);
        }
        const T mass = body_->prepared.mass;
        return {mode.stiffness / size / mass + shape().stiffness * square_tick, mode.damping / size / mass};
    }

    const Body<T>* body_ = nullptr;
    T zoom_ = 1;
    T span_ = 0;          ///< Ticks, of the matrix.
    T slowest_rate_ = 0;  ///< rad/tick, that the matrix can resolve.
    V2<T> spread_{};      ///< Along the long axis with its angle doubled: 0 for a round shape, and 1 long for a line.
    Mode<T> simplest_{};
    Linearization<T> linear_;
    EffectiveMass<T> matrix_;
    std::vector<V2<T>> field_;     ///< A small move of each mass.
    std::vector<V2<T>> response_;  ///< Per tick squared.
    std::vector<V2<T>> mix_;
    std::vector<V2<T>> passed_over_;  ///< Fields, one after another.
};

}  // namespace pliant::detail
