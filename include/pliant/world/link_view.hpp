#pragma once

#include <array>
#include <cstdint>
#include <optional>

#include <pliant/detail/storage/edits.hpp>
#include <pliant/world/access.hpp>

namespace pliant {

/// A link of a world.
template <Scalar T, bool Writable = true>
class BasicLinkView {
public:
    BasicLinkView(detail::StatePointer<T, Writable> state, LinkId id) : state_(state), id_(id) {}

    /// Any view converts to one that only reads.
    template <bool Other>
        requires(Other && !Writable)
    BasicLinkView(BasicLinkView<T, Other> view) : state_(view.state_), id_(view.id_) {}

    /// False if the id is stale.
    explicit operator bool() const { return state_->links.contains(id_); }
    [[nodiscard]] LinkId id() const { return id_; }

    [[nodiscard]] std::array<MassRef, 2> ends() const { return *this ? link().ends : std::array<MassRef, 2>{}; }

    /// m, between its ends now.
    [[nodiscard]] T length() const {
        return *this ? pliant::length(detail::span_between(*state_, ends()[0], ends()[1])) : 0;
    }
    /// m.
    [[nodiscard]] T rest_length() const { return *this ? link().length : 0; }
    /// N, averaged over the last step: positive when it pulls, negative when it pushes.
    [[nodiscard]] T force() const { return *this ? link().force : 0; }
    /// N.
    [[nodiscard]] std::optional<T> breaking_tension() const {
        return *this ? link().def.breaking_tension : std::nullopt;
    }
    /// N.
    [[nodiscard]] std::optional<T> breaking_compression() const {
        return *this ? link().def.breaking_compression : std::nullopt;
    }
    [[nodiscard]] bool is_solid() const { return *this && link().def.solid; }
    [[nodiscard]] std::uint64_t user() const { return *this ? link().def.user : 0; }

    /// m. A rigid link reels in or out to it at up to 2 m/s.
    Status set_rest_length(T length) const
        requires Writable
    {
        const Status status = change([&](BasicLinkDef<T>& def) { def.rest_length = length; });
        if (status) link().length = length;
        return status;
    }

    /// N. With no value it doesn't break by being pulled.
    Status set_breaking_tension(std::optional<T> force) const
        requires Writable
    {
        return change([&](BasicLinkDef<T>& def) { def.breaking_tension = force; });
    }

    /// N. With no value it doesn't break by being pushed.
    Status set_breaking_compression(std::optional<T> force) const
        requires Writable
    {
        return change([&](BasicLinkDef<T>& def) { def.breaking_compression = force; });
    }

    Status set_user(std::uint64_t user) const
        requires Writable
    {
        if (!*this) return detail::stale_link;
        link().def.user = user;
        return {};
    }

private:
    template <Scalar, bool>
    friend class BasicLinkView;

    auto& link() const { return state_->links[id_]; }

    template <class Edit>
    Status change(Edit edit) const {
        if (!*this) return detail::stale_link;
        BasicLinkDef<T> def = link().def;
        edit(def);
        if (const Status status = detail::validated(def); !status) return status;
        link().def = def;
        for (const MassRef end : link().ends) detail::wake(state_->bodies[end.body]);
        return {};
    }

    detail::StatePointer<T, Writable> state_;
    LinkId id_;
};

using LinkView = BasicLinkView<float>;
using ConstLinkView = BasicLinkView<float, false>;

}  // namespace pliant
