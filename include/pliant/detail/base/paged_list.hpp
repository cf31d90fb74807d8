#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <limits>
#include <vector>

namespace pliant::detail {

/// A list that grows without moving its values, in pages that each have twice the room of the one before.
template <class Value>
class PagedList {
public:
    Value& operator[](std::uint32_t index) { return pages_[page_of(index)][index - first_of(page_of(index))]; }
    const Value& operator[](std::uint32_t index) const {
        return pages_[page_of(index)][index - first_of(page_of(index))];
    }

    [[nodiscard]] std::size_t size() const {
        std::size_t count = 0;
        for (std::size_t page = 0; count == first_of(page); ++page) count += pages_[page].size();
        return count;
    }

    void emplace_back() {
        const std::size_t page = page_of(static_cast<std::uint32_t>(size()));
        if (pages_[page].size() == pages_[page].capacity()) pages_[page].reserve(room_of(page));
        pages_[page].emplace_back();
    }

    /// Takes no more than that, so the last page moves once if it is outgrown.
    void reserve(std::size_t count) {
        for (std::size_t page = 0; first_of(page) < count; ++page)
            pages_[page].reserve(count < first_of(page + 1) ? count - first_of(page) : room_of(page));
    }

private:
    static std::size_t room_of(std::size_t page) { return std::size_t{1} << page; }
    static std::size_t first_of(std::size_t page) { return room_of(page) - 1; }
    static std::size_t page_of(std::uint32_t index) { return static_cast<std::size_t>(std::bit_width(index + 1)) - 1; }

    std::array<std::vector<Value>, std::numeric_limits<std::uint32_t>::digits> pages_;
};

}  // namespace pliant::detail
