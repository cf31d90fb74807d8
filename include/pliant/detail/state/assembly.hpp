#pragma once

#include <cstddef>
#include <set>
#include <span>
#include <vector>

#include <pliant/detail/state/ties.hpp>

namespace pliant::detail {

/// Lists bodies that hang together, in a time that depends on them alone. It marks them for as long as it lives, so a
/// world can have only one at a time.
template <Scalar T>
class AssemblyWalk {
public:
    /// `members` is scratch.
    AssemblyWalk(State<T>& state, std::vector<BodyId>& members) : state_(state), members_(members) { members_.clear(); }
    AssemblyWalk(const AssemblyWalk&) = delete;
    AssemblyWalk& operator=(const AssemblyWalk&) = delete;
    ~AssemblyWalk() {
        for (const BodyId id : members_) state_.bodies[id].is_walked = false;
    }

    /// Those that `start` leads to, less any that were listed before. They last until the next call.
    /// `for_each_next(id, visit)` calls `visit(other)` for each body that one leads to.
    template <class ForEachNext>
    std::span<const BodyId> from(BodyId start, ForEachNext for_each_next) {
        const auto visit = [&](BodyId id) {
            if (state_.bodies[id].is_walked) return;
            members_.push_back(id);
            state_.bodies[id].is_walked = true;
        };
        const std::size_t first = members_.size();
        visit(start);
        for (std::size_t next = first; next < members_.size(); ++next) for_each_next(members_[next], visit);
        return std::span(members_).subspan(first);
    }

private:
    State<T>& state_;
    std::vector<BodyId>& members_;
};

/// The body, and all that links and joints lead to. An `AssemblyWalk` would write to the state.
template <Scalar T>
std::vector<BodyId> assembly_of(const State<T>& state, BodyId first) {
    std::vector<BodyId> members{first};
    std::set<BodyId> listed{first};
    for (std::size_t next = 0; next < members.size(); ++next) {
        for_each_tied_body(state, members[next], [&](BodyId other, bool) {
            if (listed.insert(other).second) members.push_back(other);
        });
    }
    return members;
}

}  // namespace pliant::detail
