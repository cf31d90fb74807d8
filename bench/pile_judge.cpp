#include "pile_judge.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "scenes/reference/measure.hpp"
#include "text.hpp"

namespace bench {

void PileJudge::measure_depth(const Outlines& outlines) {
    depth_ = std::max(depth_, static_cast<double>(reference::depth(outlines)));
}

void PileJudge::measure_motion(Outlines outlines) {
    for (std::size_t blob = 0; blob < latest_.size(); ++blob) {
        for (std::size_t i = 0; i < latest_[blob].size(); ++i) {
            const double speed = 60 * static_cast<double>(length(outlines[blob][i] - latest_[blob][i]));
            squared_speed_sum_ += speed * speed;
            ++speed_samples_;
        }
    }
    latest_ = std::move(outlines);
}

int PileJudge::count_masses_outside() const {
    float left = std::numeric_limits<float>::max();
    float right = std::numeric_limits<float>::lowest();
    float bottom = left;
    for (const pliant::Segment& side : layout_->bin) {
        left = std::min({left, side.a.x, side.b.x});
        right = std::max({right, side.a.x, side.b.x});
        bottom = std::min({bottom, side.a.y, side.b.y});
    }

    int outside = 0;
    for (const auto& outline : latest_) {
        for (const pliant::Vec2 point : outline) {
            if (!(point.x >= left && point.x <= right && point.y >= bottom)) ++outside;
        }
    }
    return outside;
}

double PileJudge::least_area() const {
    double least = std::numeric_limits<double>::infinity();
    for (std::size_t blob = 0; blob < latest_.size(); ++blob) {
        const auto share = reference::area(latest_[blob]) / reference::area(layout_->blobs[blob]);
        least = std::min(least, static_cast<double>(share));
    }
    return least;
}

Verdict PileJudge::verdict() const {
    const int outside = count_masses_outside();
    const auto crossed =
        std::ranges::count_if(latest_, [](const auto& blob) { return reference::is_self_crossed(blob); });
    const double area = least_area();
    const double speed = std::sqrt(squared_speed_sum_ / speed_samples_);
    return {.passes = !has_failed() && outside == 0 && crossed == 0 && area >= 0.9 && speed <= 0.1,
            .figures = "depth " + fixed(depth_, 3) + ", least area " + fixed(area, 2) + ", speed " + fixed(speed, 3) +
                       ", " + std::to_string(crossed) + " crossed, " + std::to_string(outside) + " outside"};
}

}  // namespace bench
