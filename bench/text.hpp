#pragma once

#include <iomanip>
#include <sstream>
#include <string>

namespace bench {

inline std::string fixed(double value, int decimals) {
    std::ostringstream text;
    text << std::fixed << std::setprecision(decimals) << value;
    return text.str();
}

}  // namespace bench
