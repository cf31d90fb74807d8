#pragma once

#include <cstdint>
#include <span>

namespace fuzz {

struct Outcome {
    const char* broken_promise = nullptr;
    int accepted = 0;  ///< Calls.
    int refused = 0;
};

/// Reads any bytes as a sequence of public calls, and makes them. A refused call must change nothing, every mass must
/// stay finite, and a world that is copied, or saved and loaded, must have the same future.
Outcome play(std::span<const std::uint8_t> bytes);

}  // namespace fuzz
