#pragma once

#include <algorithm>
#include <functional>

// The scenes use no algorithm of std::ranges, because the standard library of Debian's Emscripten has none.
// A key is a function of an item, or a pointer to its member.

namespace demos {

template <class Key>
auto by_key(Key key) {
    return [key](const auto& a, const auto& b) { return std::invoke(key, a) < std::invoke(key, b); };
}

/// The first of the least. There must be an item.
template <class Items, class Key>
auto least_by(const Items& items, Key key) {
    return *std::min_element(items.begin(), items.end(), by_key(key));
}

/// Likewise.
template <class Items, class Key>
auto greatest_by(const Items& items, Key key) {
    return *std::max_element(items.begin(), items.end(), by_key(key));
}

template <class Items, class Key>
void sort_by(Items& items, Key key) {
    std::sort(items.begin(), items.end(), by_key(key));
}

}  // namespace demos
