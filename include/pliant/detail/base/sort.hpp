#pragma once

#include <cstddef>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace pliant::detail {

struct Ascending {
    template <class Value>
    bool operator()(const Value& a, const Value& b) const {
        return a < b;
    }
};

/// Shell's sort. Unlike `std::sort` it is a few lines of machine code for each type, and puts equal values in the same
/// order on every platform. It allocates nothing, and is quick on lists that are nearly sorted, as most here are.
template <class Values, class Order = Ascending>
void sort(Values& values, Order comes_first = {}) {
    const std::size_t count = values.size();
    std::size_t in_order = 1;
    while (in_order < count && !comes_first(values[in_order], values[in_order - 1])) ++in_order;
    if (in_order >= count) return;

    // Each gap is about 2.25 times the next (Tokuda 1992).
    std::size_t gap = 1;
    while (gap * 4 < count) gap = gap * 9 / 4 + 2;
    for (; gap > 0; gap = (gap - 1) * 4 / 9) {
        for (std::size_t next = gap; next < count; ++next) {
            auto value = std::move(values[next]);
            std::size_t place = next;
            for (; place >= gap && comes_first(value, values[place - gap]); place -= gap)
                values[place] = std::move(values[place - gap]);
            values[place] = std::move(value);
        }
    }
}

/// A stable counting sort, for keys below `keys`. Those with key `k` end at `ends[k]`.
template <class Value, class KeyOf>
void sort_by_key(const std::vector<Value>& values, std::size_t keys, KeyOf key_of, std::vector<Value>& sorted,
                 std::vector<std::size_t>& ends) {
    ends.assign(keys, 0);
    for (const Value& value : values) ++ends[key_of(value)];
    std::exclusive_scan(ends.begin(), ends.end(), ends.begin(), std::size_t{0});
    sorted.resize(values.size());
    for (const Value& value : values) sorted[ends[key_of(value)]++] = value;
}

/// Orders `values` by `keys`, one for each. Those with equal keys keep their order.
template <class Value, class Key>
void sort_stably(std::span<Value> values, const std::vector<Key>& keys) {
    std::vector<std::pair<Key, std::size_t>> order(keys.size());
    for (std::size_t i = 0; i < order.size(); ++i) order[i] = {keys[i], i};
    sort(order);
    const std::vector<Value> before(values.begin(), values.end());
    for (std::size_t i = 0; i < order.size(); ++i) values[i] = before[order[i].second];
}

}  // namespace pliant::detail
