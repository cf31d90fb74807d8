#pragma once

#include <array>
#include <concepts>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <type_traits>
#include <utility>
#include <vector>

#include <pliant/detail/base/check.hpp>
#include <pliant/detail/base/fields.hpp>
#include <pliant/detail/base/slot_map.hpp>
#include <pliant/detail/saving/bytes.hpp>

namespace pliant::detail {

/// How many fields a struct has in the format, if it is saved whole. One that gains a field then fails to compile.
template <class Struct>
inline constexpr std::size_t saved_fields = 0;

inline constexpr const char* misfit = "load: a list or a section doesn't have the length that it declares";

/// Writes values or reads them, as its stream does, so that one description of the layout serves for both. A struct
/// has `saved_fields`, or else a `lay_out(archive, value)`.
template <Scalar T, class Stream>
class Archive {
public:
    using Real = T;
    static constexpr bool reads = Stream::reads;
    template <class Value>
    using Ref = std::conditional_t<reads, Value&, const Value&>;

    Stream records;
    std::optional<Stream> past;  ///< The history, unless that is left out.
    Check check;                 ///< Of what was read.

    Archive(Stream first, std::optional<Stream> second) : records(std::move(first)), past(std::move(second)) {}
    Archive(const Archive&) = delete;
    Archive& operator=(const Archive&) = delete;
    ~Archive() = default;

    template <class... Values>
    void operator()(Values&... values) {
        (pass(values), ...);
    }

    /// For what only this solver needs. Without it, the values must be sound as they are by default.
    template <class... Values>
    void history(Values&... values) {
        if (!past) return;
        Stream* outer = std::exchange(stream_, &*past);
        (pass(values), ...);
        stream_ = outer;
    }

    void expect(bool holds, const char* otherwise) { check.that(holds, ErrorCode::bad_data, otherwise); }

private:
    template <class Value>
    PLIANT_INLINE void pass(Value& value) {
        using Plain = std::remove_const_t<Value>;
        if constexpr (std::integral<Plain> || std::is_enum_v<Plain>) {
            pass_whole(value);
        } else if constexpr (Scalar<Plain>) {
            pass_fixed(value);
            if constexpr (reads) check.that(is_finite(value), ErrorCode::not_finite, "load: a number is not finite");
        } else if constexpr (is_vec2<Plain>) {
            pass(value.x);
            pass(value.y);
        } else {
            pass_parts(value, std::type_identity<Plain>{});
        }
    }

    template <class Value>
    PLIANT_INLINE void pass_fixed(Value& value) {
        if constexpr (reads) {
            value = stream_->template fixed<Value>();
        } else {
            stream_->fixed(value);
        }
    }

    /// A signed number is taken modulo 2^32.
    template <class Value>
    void pass_whole(Value& value) {
        using Whole = std::conditional_t<std::is_signed_v<Value>, std::uint32_t, std::remove_const_t<Value>>;
        if constexpr (reads) {
            const std::uint64_t whole = stream_->whole();
            expect(static_cast<std::uint64_t>(static_cast<Whole>(whole)) == whole, "load: a whole number is too large");
            value = static_cast<Value>(whole);
        } else {
            stream_->whole(static_cast<std::uint64_t>(static_cast<Whole>(value)));
        }
    }

    template <class Struct>
    void pass_parts(Ref<Struct> value, std::type_identity<Struct> /*unused*/) {
        if constexpr (saved_fields<Struct> == 0) {
            lay_out(*this, value);
        } else {
            static_assert(count_fields<Struct>() == saved_fields<Struct>, "a new field needs a place in the format");
            visit_fields(value, [this](auto&... fields) { (*this)(fields...); });
        }
    }

    template <class Value>
    void pass_parts(Ref<std::optional<Value>> value, std::type_identity<std::optional<Value>> /*unused*/) {
        bool is_there = value.has_value();
        pass(is_there);
        if constexpr (reads) value = is_there ? std::optional(Value{}) : std::nullopt;
        if (is_there) pass(*value);
    }

    template <class Value, std::size_t Count>
    void pass_parts(Ref<std::array<Value, Count>> values, std::type_identity<std::array<Value, Count>> /*unused*/) {
        for (auto& value : values) pass(value);
    }

    template <class Value>
    void pass_parts(Ref<std::vector<Value>> values, std::type_identity<std::vector<Value>> /*unused*/) {
        pass_list(values, [&](auto& value) { pass(value); });
    }

    /// It grows only as far as there are bytes to fill it, whatever length it declares.
    template <class List, class PassOne>
    void pass_list(List& values, PassOne pass_one) {
        std::size_t count = values.size();
        pass(count);
        if constexpr (reads) {
            values.clear();
            values.reserve(lesser(count, stream_->left() / sizeof(typename List::value_type)));
            while (values.size() < count && is_sound()) pass_one(values.emplace_back());
        } else {
            for (const auto& value : values) pass_one(value);
        }
    }

    /// A generation takes four bytes, so that few bytes can't stand for many empty slots.
    template <class Key, class Value>
    void pass_parts(Ref<SlotMap<Key, Value>> map, std::type_identity<SlotMap<Key, Value>> /*unused*/) {
        const auto pass_generation = [&](auto& generation) { pass_fixed(generation); };
        if constexpr (reads) {
            std::vector<std::uint32_t> generations, free;
            pass_list(generations, pass_generation);
            pass(free);
            const bool fits = is_sound() && map.restore(std::move(generations), std::move(free), [&](Value& value) {
                pass(value);
                return is_sound();
            });
            expect(fits, "load: the list of free ids is not that of the ids that are not in use");
        } else {
            pass_list(map.generations(), pass_generation);
            pass(map.free_slots());
            for (const Key key : map.keys()) pass(map[key]);
        }
    }

    bool is_sound() {
        expect(!stream_->is_overrun(), misfit);
        return !check.failed();
    }

    Stream* stream_ = &records;
};

/// What an archive takes, as a parameter from which nothing is deduced.
template <class Io, template <class> class Part>
using Saved = typename Io::template Ref<Part<typename Io::Real>>;

}  // namespace pliant::detail
