#pragma once

#include <cstdint>

#include <pliant/core/ids.hpp>

namespace pliant {

/// What a query sees. It never sees a frozen or disabled body.
struct QueryFilter {
    std::uint32_t mask = 0xffff'ffff;  ///< A thing is seen if it is on one of these layers.
    BodyId ignore{};                   ///< A body to look past, such as the one that asks. It may be stale.
    bool bodies = true;                ///< Whether it sees any.
    bool colliders = true;             ///< Those that are not sensors.
    bool sensors = false;              ///< Whether it sees any.
};

}  // namespace pliant
