#pragma once

#include <memory>

#include <pliant/detail/storage/hasher.hpp>

// What belongs to one world object and not to its state: a copy neither takes it along nor overwrites it.

namespace pliant::detail {

template <class Value>
struct Uncopied {
    Value value{};

    Uncopied() = default;
    Uncopied(const Uncopied& /*other*/) noexcept {}
    Uncopied(Uncopied&&) noexcept = default;
    Uncopied& operator=(const Uncopied& /*other*/) noexcept { return *this; }  // NOLINT(*-self-assignment)
    ~Uncopied() = default;

    void hash_into(Hasher& /*hasher*/) const {}
};

/// Memory to work in, which is made on first use.
template <class Value>
class Scratch {
public:
    Value& get() {
        if (!held_.value) held_.value = std::make_unique<Value>();
        return *held_.value;
    }

    /// Null before the first `get`.
    [[nodiscard]] const Value* find() const { return held_.value.get(); }

private:
    Uncopied<std::unique_ptr<Value>> held_;
};

}  // namespace pliant::detail
