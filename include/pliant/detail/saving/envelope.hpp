#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include <pliant/detail/saving/layout.hpp>

// What goes around the two sections. The signature, the size and the checksum are the same in every version.

namespace pliant::detail {

inline constexpr std::uint64_t save_signature = 0x0a'74'6e'61'69'6c'70'89;  // "\x89pliant\n"

struct Sections {
    std::span<const std::byte> records;
    std::optional<std::span<const std::byte>> history;
};

/// A scalar is known by its size and by the bytes of its 1.
template <Scalar T>
std::vector<std::byte> seal(const Sections& sections) {
    const std::span<const std::byte> history = sections.history.value_or(std::span<const std::byte>());
    const std::size_t size = 3 * sizeof(std::uint64_t) + 3 * sizeof(std::uint32_t) + 1 + sizeof(T) +
                             sections.records.size() + history.size();
    ByteWriter out;
    out.reserve(size);
    out.fixed(save_signature);
    out.fixed(std::uint64_t{size});
    out.fixed(format_version);
    out.fixed(sections.history ? history_version : std::uint32_t{0});
    out.fixed(std::uint8_t{sizeof(T)});
    out.fixed(T(1));
    out.fixed(std::uint64_t{sections.records.size()});
    out.append(sections.records);
    out.append(history);
    out.fixed(crc32(out.written()));
    return out.take();
}

/// `one` are the bytes of its 1.
inline const char* name_other_scalar(std::span<const std::byte> one) {
    constexpr std::uint64_t fixed_one = std::uint64_t{1} << 32;
    const auto is = [&]<class Number>(Number value) {
        return one.size() == sizeof(Number) && ByteReader(one).fixed<Number>() == value;
    };
    if (is(1.0f)) return "load: it is a world of another scalar; use load<float>";
    if (is(1.0)) return "load: it is a world of another scalar; use load<double>";
    if (is(fixed_one)) return "load: it is a world of another scalar; use load<Fixed>";
    return "load: it is a world of another scalar";
}

/// The history of any other solver is dropped.
template <Scalar T>
Result<Sections> unseal(std::span<const std::byte> bytes) {
    const auto refuse = [](const char* message) { return Error{ErrorCode::bad_data, message}; };
    ByteWriter expected;
    expected.fixed(save_signature);
    const std::span<const std::byte> start = bytes.first(lesser(bytes.size(), sizeof(save_signature)));
    if (bytes.empty()) return refuse("load: there are no bytes");
    if (!std::equal(start.begin(), start.end(), expected.written().begin()))
        return refuse("load: these bytes were not saved by pliant");

    ByteReader in(bytes.subspan(start.size()));
    const auto size = in.fixed<std::uint64_t>();
    if (in.is_overrun() || bytes.size() < size) return refuse("load: the bytes are truncated");
    if (bytes.size() > size) return refuse("load: there are more bytes than were saved");
    constexpr std::size_t tail = sizeof(std::uint32_t);
    if (crc32(bytes.first(bytes.size() - tail)) != ByteReader(bytes.last(tail)).fixed<std::uint32_t>())
        return refuse("load: the bytes were altered, and fail their checksum");

    const auto version = in.fixed<std::uint32_t>();
    if (version > format_version) return refuse("load: a newer version of pliant saved these bytes");
    const bool has_history = in.fixed<std::uint32_t>() == history_version;
    const std::span<const std::byte> one = in.take(in.fixed<std::uint8_t>());
    const std::span<const std::byte> records = in.take(in.fixed<std::uint64_t>());
    if (version == 0 || in.is_overrun() || in.left() < tail) return refuse(misfit);
    if (one.size() != sizeof(T) || ByteReader(one).fixed<T>() != T(1)) return refuse(name_other_scalar(one));
    return Sections{records, has_history ? std::optional(in.take(in.left() - tail)) : std::nullopt};
}

}  // namespace pliant::detail
