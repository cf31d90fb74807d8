#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <new>
#include <span>
#include <utility>
#include <vector>

#include <pliant/api/inline.hpp>

namespace pliant::detail {

/// Scratch arrays start with room for this many entries, so that a small world allocates in its first step only.
inline constexpr std::uint32_t spare = 256;

/// Part `i` of a list whose parts end at `ends`.
template <class Value>
std::span<const Value> part_of(const std::vector<Value>& all, const std::vector<std::size_t>& ends, std::size_t i) {
    const std::size_t begin = i == 0 ? 0 : ends[i - 1];
    return {all.data() + begin, ends[i] - begin};
}

template <class Value>
void append(const std::vector<Value>& from, std::vector<Value>& to) {
    to.insert(to.end(), from.begin(), from.end());
}

/// Both lists keep their memory.
template <class Value>
void move_to_end(std::vector<Value>& from, std::vector<Value>& to) {
    append(from, to);
    from.clear();
}

/// A list for an inner loop. A new entry is not cleared: it holds what an earlier one left, and is filled in place.
template <class Value>
class Recycler {
public:
    PLIANT_INLINE Value& next() {
        if (end_ == last_) grow();
        return *end_++;
    }
    void pop_back() { --end_; }
    void clear() { end_ = begin(); }
    void shrink_to(std::size_t count) { end_ = begin() + count; }
    template <class Test>
    void erase_if(Test test) {
        end_ = std::remove_if(begin(), end_, test);
    }

    [[nodiscard]] Value* begin() const { return values_.get(); }
    [[nodiscard]] Value* end() const { return end_; }
    [[nodiscard]] std::size_t size() const { return static_cast<std::size_t>(end_ - begin()); }
    [[nodiscard]] bool empty() const { return end_ == begin(); }
    Value& operator[](std::size_t i) const { return begin()[i]; }

private:
    using Array = Value[];  // NOLINT(*-c-arrays)

    PLIANT_NOINLINE void grow() {
        const std::size_t count = size();
        std::unique_ptr<Array> larger = std::make_unique<Array>(2 * count);
        end_ = std::copy(begin(), end_, larger.get());
        last_ = end_ + count;
        values_ = std::move(larger);
    }

    std::unique_ptr<Array> values_ = std::make_unique<Array>(spare);
    Value* end_ = values_.get();
    Value* last_ = end_ + spare;
};

inline bool can_allocate(std::uint64_t bytes) {
    if (bytes > PTRDIFF_MAX) return false;
    void* const trial = ::operator new(static_cast<std::size_t>(bytes), std::nothrow);
    const bool can = trial != nullptr;
    ::operator delete(trial);
    return can;
}

}  // namespace pliant::detail
