#pragma once

#include <cstddef>
#include <cstdint>
#include <new>
#include <span>
#include <vector>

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

inline bool can_allocate(std::uint64_t bytes) {
    if (bytes > PTRDIFF_MAX) return false;
    void* const trial = ::operator new(static_cast<std::size_t>(bytes), std::nothrow);
    const bool can = trial != nullptr;
    ::operator delete(trial);
    return can;
}

}  // namespace pliant::detail
