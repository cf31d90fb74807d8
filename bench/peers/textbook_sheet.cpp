#include "peers/textbook_sheet.hpp"

#include <cmath>

namespace bench {

TextbookSheet::TextbookSheet(int n) : layout_{static_cast<std::size_t>(n)}, substeps_(n > 100 ? 18 : 17) {
    layout_.for_each_mass([&](double x, double y, bool pinned) {
        masses_.push_back({.x = static_cast<float>(x),
                           .y = static_cast<float>(y),
                           .inverse_mass = pinned ? 0 : static_cast<float>(1 / SheetLayout::mass)});
    });
    layout_.for_each_spring([&](std::size_t i, std::size_t j) {
        Mass& a = masses_[i];
        Mass& b = masses_[j];
        springs_.push_back({&a, &b, std::hypot(b.x - a.x, b.y - a.y), static_cast<float>(SheetLayout::stiffness)});
    });
}

TextbookSheet::TextbookSheet(const pliant::Blueprint& shape, int substeps) : substeps_(substeps) {
    for (const pliant::MassDef& mass : shape.masses)
        masses_.push_back(
            {.x = mass.position.x, .y = mass.position.y, .inverse_mass = mass.pinned ? 0 : 1 / mass.mass});
    for (const auto& [ends, spring] : shape.springs) {
        Mass& a = masses_[ends[0]];
        Mass& b = masses_[ends[1]];
        springs_.push_back({&a, &b, std::hypot(b.x - a.x, b.y - a.y), spring.stiffness});
    }
}

void TextbookSheet::step() {
    const auto h = static_cast<float>(SheetLayout::time_step / substeps_);
    for (int substep = 0; substep < substeps_; ++substep) {
        add_spring_forces();
        move_masses(h);
    }
}

void TextbookSheet::add_spring_forces() {
    for (const Spring& spring : springs_) {
        const float dx = spring.b->x - spring.a->x;
        const float dy = spring.b->y - spring.a->y;
        const float length = std::sqrt(dx * dx + dy * dy);
        const float pull = spring.stiffness * (length - spring.rest_length) / length;
        spring.a->fx += pull * dx;
        spring.a->fy += pull * dy;
        spring.b->fx -= pull * dx;
        spring.b->fy -= pull * dy;
    }
}

void TextbookSheet::move_masses(float h) {
    constexpr auto drag = static_cast<float>(SheetLayout::drag);
    constexpr auto gravity = static_cast<float>(SheetLayout::gravity);
    for (Mass& mass : masses_) {
        if (mass.inverse_mass > 0) {
            mass.vx += h * (mass.fx * mass.inverse_mass - drag * mass.vx);
            mass.vy += h * (mass.fy * mass.inverse_mass - drag * mass.vy + gravity);
            mass.x += h * mass.vx;
            mass.y += h * mass.vy;
        }
        mass.fx = mass.fy = 0;
    }
}

double TextbookSheet::bottom_height() const {
    return layout_.bottom_height([&](std::size_t i) { return masses_[i].y; });
}

double TextbookSheet::mean_height() const {
    double sum = 0;
    for (const Mass& mass : masses_) sum += static_cast<double>(mass.y);
    return sum / static_cast<double>(masses_.size());
}

}  // namespace bench
