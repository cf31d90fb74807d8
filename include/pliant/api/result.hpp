#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <memory>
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
    bad_data,      ///< Bytes are not a whole saved world that this program can open.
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

/// Hears of each error that a program drops without a look, on the thread that drops it.
using ErrorHandler = void (*)(const Error& error);

/// Writes the message to `stderr`. It is the handler that a program starts with.
inline void print_error(const Error& error) {
    if (const auto index = error.index()) {
        std::fprintf(stderr, "pliant: %s (index %lu)\n", error.message(), static_cast<unsigned long>(*index));
    } else {
        std::fprintf(stderr, "pliant: %s\n", error.message());
    }
}

namespace detail {

inline std::atomic<ErrorHandler> error_handler{&print_error};

inline constexpr Error no_error{ErrorCode::out_of_range, "no error"};

/// A value that is itself a yes or a no.
template <class Value>
inline constexpr bool is_answer = std::is_same_v<Value, bool>;
template <class Value>
inline constexpr bool is_answer<std::optional<Value>> = true;

/// The error of a result and of all its copies. The last of them to go reports it, unless one was looked at.
class Failure {
public:
    Failure() = default;
    explicit Failure(const Error& error) : error_(error), notice_(std::make_shared<Notice>(error)) {}

    void acknowledge() const {
        if (notice_) notice_->is_seen = true;
    }

    [[nodiscard]] const Error& error() const {
        acknowledge();
        return error_;
    }

    [[noreturn]] void abort() const {
        if (const ErrorHandler handler = error_handler; handler && handler != &print_error) handler(error_);
        print_error(error_);
        std::abort();
    }

private:
    struct Notice {
        Error error;
        std::atomic<bool> is_seen{false};

        explicit Notice(const Error& cause) : error(cause) {}
        ~Notice() {
            if (const ErrorHandler handler = error_handler; handler && !is_seen) handler(error);
        }
    };

    Error error_ = no_error;
    std::shared_ptr<Notice> notice_;
};

}  // namespace detail

/// Replaces the handler for the whole program, and returns the one before. Null silences dropped errors.
inline ErrorHandler set_error_handler(ErrorHandler handler) {
    return detail::error_handler.exchange(handler);
}

/// A value or an error, in the manner of `std::expected`. An error that is never looked at goes to the
/// `ErrorHandler`.
template <class Value>
class Result {
public:
    Result(Value value) : value_(std::move(value)) {}
    Result(Error error) : failure_(error) {}

    [[nodiscard]] bool has_value() const {
        failure_.acknowledge();
        return value_.has_value();
    }
    /// A result of a `bool` or an optional has none, or `if (cast_ray(...))` would be true of a miss.
    explicit operator bool() const
        requires(!detail::is_answer<Value>)
    {
        return has_value();
    }
    [[nodiscard]] const Error& error() const { return failure_.error(); }

    /// On an error, prints its message and aborts.
    Value& value() & { return value_ ? *value_ : (failure_.abort(), *value_); }
    const Value& value() const& { return value_ ? *value_ : (failure_.abort(), *value_); }
    Value value() && { return std::move(value()); }
    [[nodiscard]] Value value_or(Value fallback) const {
        failure_.acknowledge();
        return value_.value_or(std::move(fallback));
    }

    Value& operator*() & { return value(); }
    const Value& operator*() const& { return value(); }
    Value operator*() && { return std::move(value()); }
    Value* operator->() { return &value(); }
    const Value* operator->() const { return &value(); }

private:
    std::optional<Value> value_;
    detail::Failure failure_;
};

template <>
class Result<void> {
public:
    Result() = default;
    Result(Error error) : failure_(error), failed_(true) {}

    [[nodiscard]] bool has_value() const {
        failure_.acknowledge();
        return !failed_;
    }
    explicit operator bool() const { return has_value(); }
    [[nodiscard]] const Error& error() const { return failure_.error(); }

    /// On an error, prints its message and aborts.
    void value() const {
        if (failed_) failure_.abort();
    }

private:
    detail::Failure failure_;
    bool failed_ = false;
};

/// The result of a call that returns nothing else.
using Status = Result<void>;

}  // namespace pliant
