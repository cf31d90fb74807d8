#include <doctest/doctest.h>

#include <cstdint>
#include <random>
#include <vector>

#include "fuzz/play.hpp"

TEST_CASE("random public calls with extreme numbers and stale ids break no promise") {
    int accepted = 0, refused = 0;
    for (unsigned seed = 0; seed < 24; ++seed) {
        std::mt19937 random(seed);
        std::vector<std::uint8_t> bytes(1500);
        for (std::uint8_t& byte : bytes) byte = static_cast<std::uint8_t>(random());
        const fuzz::Outcome outcome = fuzz::play(bytes);
        if (outcome.broken_promise != nullptr) FAIL_CHECK("seed ", seed, ": ", doctest::String(outcome.broken_promise));
        accepted += outcome.accepted;
        refused += outcome.refused;
    }
    CHECK(refused > 300);
    CHECK(accepted > refused);
}
