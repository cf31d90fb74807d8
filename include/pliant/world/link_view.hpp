#pragma once

#include <pliant/detail/storage/edits.hpp>
#include <pliant/world/access.hpp>

namespace pliant {

/// A link of a world.
template <Scalar T, bool Writable = true>
class BasicLinkView {
public:
    BasicLinkView(detail::StatePointer<T, Writable> state, LinkId id) : state_(state), id_(id) {}

    explicit operator bool() const { return state_->links.contains(id_); }
    [[nodiscard]] LinkId id() const { return id_; }

    [[nodiscard]] MassRef first() const { return *this ? link().ends[0] : MassRef{}; }
    [[nodiscard]] MassRef second() const { return *this ? link().ends[1] : MassRef{}; }
    /// m, between its ends now.
    [[nodiscard]] T length() const {
        return *this ? pliant::length(detail::span_between(*state_, first(), second())) : 0;
    }
    [[nodiscard]] T rest_length() const { return *this ? link().length : 0; }
    /// N, averaged over the last step: positive when it pulls, negative when it pushes.
    [[nodiscard]] T force() const { return *this ? link().force : 0; }
    [[nodiscard]] bool is_solid() const { return *this && link().solid; }

private:
    auto& link() const { return state_->links[id_]; }

    detail::StatePointer<T, Writable> state_;
    LinkId id_;
};

using LinkView = BasicLinkView<float>;
using ConstLinkView = BasicLinkView<float, false>;

}  // namespace pliant
