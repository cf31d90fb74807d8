#pragma once

#include <array>

#include <pliant/detail/state/body.hpp>

namespace pliant::detail {

/// Finds for each body an earlier one that is built just like it, to read in its place. A pile of like bodies then has
/// one set of batches and edges in the cache, and doesn't wait for memory. No result depends on what is found.
template <Scalar T>
class Models {
public:
    /// Bodies may have changed since the last step.
    void clear() { known_ = {}; }

    /// No matrix of a model is used.
    const Body<T>& find(const Body<T>& body) {
        if (body.prepared.fingerprint == 0 || !body.forces.empty()) return body;
        const Body<T>*& model = known_[body.prepared.fingerprint % known_.size()];
        const bool is_alike = model && model->prepared.fingerprint == body.prepared.fingerprint &&
                              model->masses.size() == body.masses.size();
        if (!is_alike) model = &body;
        return *model;
    }

private:
    std::array<const Body<T>*, 251> known_{};
};

}  // namespace pliant::detail
