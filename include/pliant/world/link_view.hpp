#pragma once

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
    [[nodiscard]] bool is_solid() const { return *this && link().def.solid; }
    [[nodiscard]] std::uint64_t user() const { return *this ? link().def.user : 0; }

    /// m. A rigid link reels in or out to it at up to 2 m/s.
    Status set_rest_length(T length) const
        requires Writable
    {
        const Status status = change([&](BasicLinkDef<T>& def) { def.length = length; });
        if (status) link().length = length;
        return status;
    }

    /// N, as in `LinkDef`. With no value it doesn't break that way.
    Status set_limits(std::optional<T> breaking_tension, std::optional<T> breaking_compression = {}) const
        requires Writable
    {
        return change([&](BasicLinkDef<T>& def) {
            def.breaking_tension = breaking_tension;
            def.breaking_compression = breaking_compression;
        });
    }

    Status set_user(std::uint64_t user) const
        requires Writable
    {
        return change([&](BasicLinkDef<T>& def) { def.user = user; });
    }

private:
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
