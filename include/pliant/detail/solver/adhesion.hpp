#pragma once

#include <algorithm>
#include <cstddef>
#include <vector>

#include <pliant/detail/solver/contacts.hpp>

// A body's adhesion is one budget for all its contacts. Each may pull as hard as it did in the last substep, plus an
// even share of what is left, so the body holds until the total is spent, however few points it hangs by.

namespace pliant::detail {

template <Scalar T>
class Adhesion {
public:
    void begin_step(const Island<T>& island) {
        const auto is_sticky = [](const SolverBody<T>& own) { return own.body->def.adhesion > 0; };
        budgets_.resize(std::any_of(island.bodies.begin(), island.bodies.end(), is_sticky) ? island.bodies.size() : 0);
    }

    void share_out(const Island<T>& island, Contacts<T>& contacts) {
        if (budgets_.empty()) return;
        std::fill(budgets_.begin(), budgets_.end(), Budget{});
        const auto for_each_holder = [&](const ContactPair<T>& pair, const ContactConstraint<T>& contact,
                                         const ContactBatch<T>& batch, auto visit) {
            const std::size_t lane = contact.lane();
            // A seam's corner never quite touches, and would spend the budget on trying to.
            const bool is_idle_corner = !pair.second && contact.reversed && batch.impulse.x[lane] == 0;
            const T reach = is_idle_corner ? Tuning<T>::corner_inset / 2 : Tuning<T>::contact_margin;
            if (pair.first == pair.second || batch.gap[lane] >= reach * pair.skin()) return;
            const T both = pair.first->body->def.adhesion + (pair.second ? pair.second->body->def.adhesion : 0);
            for (const SolverBody<T>* own : {pair.first, pair.second}) {
                if (!own || own->body->def.adhesion == 0) continue;
                const T adhesion = own->body->def.adhesion;
                visit(budgets_[island.place_of[own->id.index]], adhesion * island.solve_time(),
                      greater(-batch.impulse.x[lane], T(0)) * adhesion / both);
            }
        };
        contacts.for_each_swept(
            [&](const ContactPair<T>& pair, const ContactConstraint<T>& contact, const ContactBatch<T>& batch) {
                for_each_holder(pair, contact, batch, [](Budget& budget, T, T pull) {
                    budget = {budget.spent + pull, budget.contacts + 1};
                });
            });
        contacts.for_each_swept(
            [&](const ContactPair<T>& pair, const ContactConstraint<T>& contact, SweptBatch<T>& batch) {
                T& limit = batch.adhesion[contact.lane()] = 0;
                for_each_holder(pair, contact, batch, [&](const Budget& budget, T total, T pull) {
                    limit += budget.spent > total ? pull * total / budget.spent
                                                  : pull + (total - budget.spent) / budget.contacts;
                });
            });
    }

private:
    struct Budget {
        T spent = 0;  ///< N s.
        T contacts = 0;
    };

    std::vector<Budget> budgets_;  ///< By body; empty if none is sticky.
};

}  // namespace pliant::detail
