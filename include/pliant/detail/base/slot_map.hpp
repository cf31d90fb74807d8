#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include <pliant/api/ranges.hpp>
#include <pliant/detail/base/paged_list.hpp>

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
            for (std::size_t size = values_.size(); size < slot_count(); ++size) values_.emplace_back();
            for (const Key key : keys()) (*this)[key] = other[key];
        }
        return *this;
    }

    /// The new slot still holds its last value, so that a caller who assigns over it keeps that value's memory.
    Key claim() {
        if (free_.empty()) {
            free_.push_back(slot_count());
            if (values_.size() == slot_count()) values_.emplace_back();
            generations_.push_back(0);
        }
        const std::uint32_t index = free_.back();
        free_.pop_back();
        return {index, ++generations_[index]};
    }

    /// `value` must not be one of this map's own.
    Key insert(const Value& value) {
        const Key key = claim();
        values_[key.index] = value;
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
    [[nodiscard]] Value* find(Key key) { return contains(key) ? &values_[key.index] : nullptr; }
    [[nodiscard]] const Value* find(Key key) const { return contains(key) ? &values_[key.index] : nullptr; }

    Value& operator[](std::uint32_t index) { return values_[index]; }
    const Value& operator[](std::uint32_t index) const { return values_[index]; }
    Value& operator[](Key key) { return values_[key.index]; }
    const Value& operator[](Key key) const { return values_[key.index]; }

    [[nodiscard]] Key key_at(std::uint32_t index) const { return {index, generations_[index]}; }
    [[nodiscard]] std::uint32_t slot_count() const { return static_cast<std::uint32_t>(generations_.size()); }
    [[nodiscard]] std::size_t size() const { return generations_.size() - free_.size(); }

    [[nodiscard]] Keys<Key> keys() const { return {generations_, free_}; }

    void hash_into(auto& hasher) const {
        const auto& [values, generations, free] = *this;
        hasher(generations, free);
        for (const Key key : keys()) hasher(values[key.index]);
    }

private:
    static constexpr bool is_plain = std::is_trivially_copyable_v<Value>;

    [[nodiscard]] bool is_live(std::uint32_t index) const { return generations_[index] % 2 == 1; }

    /// At least one for each slot. Only the live ones mean anything. Moving thousands of bodies would take frames.
    std::conditional_t<is_plain, std::vector<Value>, PagedList<Value>> values_;
    std::vector<std::uint32_t> generations_;
    std::vector<std::uint32_t> free_;
};

}  // namespace pliant::detail
