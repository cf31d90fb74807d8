#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include <pliant/api/ranges.hpp>

namespace pliant::detail {

/// Values named by ids with generations. Removing one moves nothing, and its slot is used again.
/// Values are only ever copied into a slot, and outlast it, so that the memory they hold is used again too.
template <class Key, class Value>
class SlotMap {
public:
    SlotMap() = default;
    SlotMap(const SlotMap& other) { *this = other; }
    SlotMap(SlotMap&&) noexcept = default;
    SlotMap& operator=(SlotMap&&) noexcept = default;
    ~SlotMap() = default;

    SlotMap& operator=(const SlotMap& other) {
        if (this == &other) return *this;
        generations_ = other.generations_;
        free_ = other.free_;
        if constexpr (is_plain) {
            values_ = other.values_;
        } else {
            for (const Key key : keys()) make(key.index) = other[key];
        }
        return *this;
    }

    /// The new slot still holds its last value, so that a caller who assigns over it keeps that value's memory.
    Key claim() {
        if (free_.empty()) {
            free_.push_back(slot_count());
            generations_.push_back(0);
        }
        const std::uint32_t index = free_.back();
        make(index);
        free_.pop_back();
        return {index, ++generations_[index]};
    }

    /// `value` must not be one of this map's own.
    Key insert(const Value& value) {
        const Key key = claim();
        (*this)[key] = value;
        return key;
    }

    void reserve(std::size_t count) {
        values_.reserve(count);
        generations_.reserve(count);
        free_.reserve(count);
    }

    void erase(Key key) {
        // A slot that has run through all its generations is retired, or an old id would come alive again.
        if (++generations_[key.index] != 0) free_.push_back(key.index);
    }

    [[nodiscard]] bool contains(Key key) const {
        return key.index < slot_count() && generations_[key.index] == key.generation && is_live(key.index);
    }
    [[nodiscard]] Value* find(Key key) { return contains(key) ? &(*this)[key] : nullptr; }
    [[nodiscard]] const Value* find(Key key) const { return contains(key) ? &(*this)[key] : nullptr; }

    Value& operator[](std::uint32_t index) { return value_in(values_[index]); }
    const Value& operator[](std::uint32_t index) const { return value_in(values_[index]); }
    Value& operator[](Key key) { return (*this)[key.index]; }
    const Value& operator[](Key key) const { return (*this)[key.index]; }

    [[nodiscard]] Key key_at(std::uint32_t index) const { return {index, generations_[index]}; }
    [[nodiscard]] std::uint32_t slot_count() const { return static_cast<std::uint32_t>(generations_.size()); }
    [[nodiscard]] std::size_t size() const { return generations_.size() - free_.size(); }

    [[nodiscard]] Keys<Key> keys() const { return {generations_, free_}; }

    [[nodiscard]] const std::vector<std::uint32_t>& generations() const { return generations_; }
    /// The last is used first.
    [[nodiscard]] const std::vector<std::uint32_t>& free_slots() const { return free_; }

    /// Gives an empty map those two lists, and calls `fill(value)` for each live slot while that returns true. If it
    /// doesn't, or the lists disagree, the map is of no use.
    template <class Fill>
    bool restore(std::vector<std::uint32_t> generations, std::vector<std::uint32_t> free, Fill fill) {
        generations_ = generations;
        free_ = std::move(free);
        const auto is_free = [](std::uint32_t generation) { return generation % 2 == 0 && generation != 0; };
        for (const std::uint32_t index : free_) {
            if (index >= generations.size() || !is_free(std::exchange(generations[index], 0))) return false;
        }
        const Keys<Key> live = keys();
        return std::none_of(generations.begin(), generations.end(), is_free) &&
               std::all_of(live.begin(), live.end(), [&](Key key) { return fill(make(key.index)); });
    }

    void hash_into(auto& hasher) const {
        const auto& [values, generations, free] = *this;
        hasher(generations, free);
        for (const Key key : keys()) hasher(value_in(values[key.index]));
    }

private:
    static constexpr bool is_plain = std::is_trivially_copyable_v<Value>;

    static auto& value_in(auto& cell) {
        if constexpr (is_plain) {
            return cell;
        } else {
            return *cell;
        }
    }

    Value& make(std::uint32_t index) {
        if (index >= values_.size()) values_.resize(std::size_t{index} + 1);
        if constexpr (!is_plain) {
            if (!values_[index]) values_[index] = std::make_unique<Value>();
        }
        return (*this)[index];
    }

    [[nodiscard]] bool is_live(std::uint32_t index) const { return generations_[index] % 2 == 1; }

    /// Only the live slots are sure to have one. Large ones are kept apart: moving thousands would take frames.
    std::vector<std::conditional_t<is_plain, Value, std::unique_ptr<Value>>> values_;
    std::vector<std::uint32_t> generations_;
    std::vector<std::uint32_t> free_;
};

}  // namespace pliant::detail
