#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <optional>
#include <type_traits>
#include <utility>

namespace pliant {

enum class ErrorCode : std::uint8_t {
    not_finite,    ///< A number is NaN or infinite.
    out_of_range,  ///< A number is finite but not allowed, such as a mass of zero.
    bad_index,     ///< An index names no mass.
    too_large,     ///< A count is past one of `limits`.
    stale_id,      ///< An id is null, or its object was removed.
    bad_shape,     ///< The parts don't make a usable whole, such as an outline that crosses itself.
    unsafe_math,   ///< Compiler flags or processor modes keep results from repeating on other machines.
};

/// Why a call was refused. A refused call changes nothing.
class Error {
public:
    /// `message` must outlive the error: pass a string literal.
    constexpr Error(ErrorCode code, const char* message, std::optional<std::size_t> index = {})
        : code_(code), message_(message), index_(index) {}

    [[nodiscard]] constexpr ErrorCode code() const { return code_; }
    /// What to mend, in words.
    [[nodiscard]] constexpr const char* message() const { return message_; }
    /// The offending mass, spring or point, where there is one.
    [[nodiscard]] constexpr std::optional<std::size_t> index() const { return index_; }

private:
    ErrorCode code_;
    const char* message_;
    std::optional<std::size_t> index_;
};

namespace detail {

inline constexpr Error no_error{ErrorCode::out_of_range, "no error"};

/// A value that is itself a yes or a no.
template <class Value>
inline constexpr bool is_answer = std::is_same_v<Value, bool>;
template <class Value>
inline constexpr bool is_answer<std::optional<Value>> = true;

[[noreturn]] inline void abort_with(const Error& error) {
    if (const auto index = error.index()) {
        std::fprintf(stderr, "pliant: %s (index %lu)\n", error.message(), static_cast<unsigned long>(*index));
    } else {
        std::fprintf(stderr, "pliant: %s\n", error.message());
    }
    std::abort();
}

}  // namespace detail

/// A value or an error, in the manner of `std::expected`.
template <class Value>
class Result {
public:
    Result(Value value) : value_(std::move(value)) {}
    Result(Error error) : error_(error) {}

    [[nodiscard]] bool has_value() const { return value_.has_value(); }
    /// A result of a `bool` or an optional has none, or `if (cast_ray(...))` would be true of a miss.
    explicit operator bool() const
        requires(!detail::is_answer<Value>)
    {
        return has_value();
    }
    [[nodiscard]] const Error& error() const { return error_; }

    /// On an error, prints its message and aborts.
    Value& value() & { return value_ ? *value_ : (detail::abort_with(error_), *value_); }
    const Value& value() const& { return value_ ? *value_ : (detail::abort_with(error_), *value_); }
    Value value() && { return std::move(value()); }
    [[nodiscard]] Value value_or(Value fallback) const { return value_.value_or(std::move(fallback)); }

    Value& operator*() & { return value(); }
    const Value& operator*() const& { return value(); }
    Value operator*() && { return std::move(value()); }
    Value* operator->() { return &value(); }
    const Value* operator->() const { return &value(); }

private:
    std::optional<Value> value_;
    Error error_ = detail::no_error;
};

template <>
class Result<void> {
public:
    Result() = default;
    Result(Error error) : error_(error), failed_(true) {}

    [[nodiscard]] bool has_value() const { return !failed_; }
    explicit operator bool() const { return has_value(); }
    [[nodiscard]] const Error& error() const { return error_; }

    /// On an error, prints its message and aborts.
    void value() const {
        if (failed_) detail::abort_with(error_);
    }

private:
    Error error_ = detail::no_error;
    bool failed_ = false;
};

/// The result of a call that returns nothing else.
using Status = Result<void>;

}  // namespace pliant
