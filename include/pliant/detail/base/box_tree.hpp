#pragma once

#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include <pliant/detail/base/simd/loops.hpp>
#include <pliant/detail/base/sort.hpp>

namespace pliant::detail {

inline constexpr std::uint32_t none = 0xffff'ffff;

/// Where an item is in its tree. How the nodes are numbered affects nothing, so it isn't hashed.
struct Leaf {
    std::uint32_t node = none;

    explicit operator bool() const { return node != none; }
    void hash_into(auto& /*hasher*/) const {}
};

/// A node, and the way to it from the root: a 1, and then a bit for each fork.
struct Branch {
    std::uint64_t way;
    std::uint32_t node;
};

/// A hierarchy of boxes, kept balanced in height as leaves come and go, so that every operation takes log n.
/// If there is an `Item::summary(a, b)`, each fork has that of the items below it.
template <Scalar T, class Item>
class BoxTree {
public:
    BoxTree() = default;
    BoxTree(const BoxTree&) = default;
    BoxTree& operator=(const BoxTree&) = default;
    BoxTree(BoxTree&& other) noexcept { *this = std::move(other); }
    BoxTree& operator=(BoxTree&& other) noexcept {
        nodes_ = std::exchange(other.nodes_, {});
        root_ = std::exchange(other.root_, none);
        free_ = std::exchange(other.free_, none);
        return *this;
    }
    ~BoxTree() = default;

    /// Returns the leaf, by which the item is later moved or erased.
    Leaf insert(const Box<T>& box, Item item) {
        const std::uint32_t leaf = allocate({.box = box, .item = item});
        if (root_ == none) return {root_ = leaf};

        const std::uint32_t sibling = cheapest_sibling(box);
        const std::uint32_t fork = allocate({});
        replace(sibling, fork);
        adopt(fork, 0, sibling);
        adopt(fork, 1, leaf);
        repair_upward(fork);
        return {leaf};
    }

    void erase(Leaf place) {
        const std::uint32_t leaf = place.node;
        const std::uint32_t fork = nodes_[leaf].parent;
        release(leaf);
        if (fork == none) {
            root_ = none;
            return;
        }
        const std::uint32_t sibling = nodes_[fork].child[nodes_[fork].child[0] == leaf ? 1 : 0];
        replace(fork, sibling);
        release(fork);
        repair_upward(nodes_[sibling].parent);
    }

    /// Makes `leaf` cover `box`, inserting it if it is in no tree. The slack spares small moves any work.
    void cover(Leaf& leaf, const Box<T>& box, T slack, Item item) {
        if (leaf) {
            constexpr int loosest = 4;
            const Box<T>& stored = box_of(leaf);
            if (encloses(stored, box) && encloses(inflated(box, loosest * slack), stored)) return;
            erase(leaf);
        }
        leaf = insert(inflated(box, slack), item);
    }

    void reserve(std::size_t leaves) { nodes_.reserve(2 * leaves); }

    void clear() {
        nodes_.clear();
        root_ = free_ = none;
    }

    [[nodiscard]] bool empty() const { return root_ == none; }
    [[nodiscard]] const Box<T>& box_of(Leaf leaf) const { return nodes_[leaf.node].box; }

    /// Calls `visit(item)` for each leaf whose box, and every box above it, passes `wanted(box)`.
    template <class Wanted, class Visit>
    void search(Wanted wanted, Visit visit) const {
        walk([&](const Node& node) { return wanted(node.box); }, [&](const Node& leaf) { visit(leaf.item); });
    }

    /// Likewise, but what is nearer to `start` comes sooner. That lets a `wanted` grow strict early.
    template <class Wanted, class Visit>
    void search_from(V2<T> start, Wanted wanted, Visit visit) const {
        const auto distance = [&](std::uint32_t index) { return separation(nodes_[index].box, box_around(start)); };
        std::array<std::uint32_t, tallest> stack;
        std::size_t size = 0;
        if (root_ != none) stack[size++] = root_;
        while (size > 0) {
            const Node& node = nodes_[stack[--size]];
            if (!wanted(node.box)) continue;
            if (node.height == 0) {
                visit(node.item);
                continue;
            }
            const std::size_t nearer = distance(node.child[0]) <= distance(node.child[1]) ? 0 : 1;
            stack[size++] = node.child[1 - nearer];
            stack[size++] = node.child[nearer];
        }
    }

    /// Leaves out each item that fails `matters(item)`, and all below a summary that does.
    template <class Matters, class Visit>
    void query(const Box<T>& box, Matters matters, Visit visit) const {
        walk([&](const Node& node) { return overlaps(box, node.box) && matters(node.item); },
             [&](const Node& leaf) { visit(leaf.item); });
    }

    template <class Visit>
    void query(const Box<T>& box, Visit visit) const {
        search([box](const Box<T>& other) { return overlaps(box, other); }, visit);
    }

    /// Calls `visit(lane, item)`. For boxes that lie near each other, this costs little more than one query.
    /// `narrow(lanes, item or summary)` returns those of the lanes to which it matters.
    template <class Narrow, class Visit>
    void query_eight(const PerLane<V2<T>>& lowers, const PerLane<V2<T>>& uppers, unsigned lanes, Narrow narrow,
                     Visit visit) const {
        using W = Wide<T>;
        const auto lanes_meeting = [lanes, narrow, lower = W::load(lowers.data()),
                                    upper = W::load(uppers.data())](const Node& node) {
            const Box<W> other{EightAt<T>::all(node.box.lower), EightAt<T>::all(node.box.upper)};
            return narrow(lanes & ~less_bits(W(T(0)), separation(Box<W>{lower, upper}, other)), node.item);
        };
        walk(lanes_meeting, [&](const Node& leaf) {
            for (std::uint64_t met = lanes_meeting(leaf); met != 0;) visit(take_lowest(met), leaf.item);
        });
    }

    /// As in `Branch`.
    [[nodiscard]] std::uint64_t way_to(Leaf leaf) const {
        std::uint64_t way = 0, bit = 1;
        for (std::uint32_t index = leaf.node; index != root_; index = nodes_[index].parent, bit *= 2)
            way += nodes_[nodes_[index].parent].child[1] == index ? bit : 0;
        return way + bit;
    }

    /// A leaf that waits for `join_loose`.
    Leaf add_loose(const Box<T>& box, Item item) { return {allocate({.box = box, .item = item})}; }

    /// Makes the forks of an empty tree above its loose leaves. False if their ways are not those of one tree.
    bool join_loose(std::span<Branch> branches) {
        const auto from_left = [](const Branch& branch) { return branch.way << std::countl_zero(branch.way | 1); };
        sort(branches, [&](const Branch& a, const Branch& b) { return from_left(a) < from_left(b); });
        std::size_t open = 0;
        for (Branch branch : branches) {
            while (open > 0 && branch.way % 2 == 1 && branches[open - 1].way == branch.way - 1) {
                const std::uint32_t fork = allocate({});
                adopt(fork, 0, branches[--open].node);
                adopt(fork, 1, branch.node);
                refit(fork);
                branch = {branch.way / 2, fork};
            }
            branches[open++] = branch;
        }
        if (open == 1) root_ = branches[0].node;
        return open == 0 || (open == 1 && branches[0].way == 1);
    }

    void hash_into(auto& hasher) const {
        walk([&](const Node& node) { return hasher(node.height), true; },
             [&](const Node& leaf) { hasher(leaf.box, leaf.item); });
    }

private:
    static constexpr std::size_t tallest = 128;
    static constexpr int allowed_lean = 2;  // Strict balance would split good clusters for no gain.

    struct Node {
        Box<T> box{};
        std::array<std::uint32_t, 2> child{none, none};
        std::uint32_t parent = none;  ///< Or the next free node.
        int height = 0;
        Item item{};
    };

    template <class Wanted, class Visit>
    void walk(Wanted wanted, Visit visit) const {
        std::array<std::uint32_t, tallest> stack;
        std::size_t size = 0;
        if (root_ != none && wanted(nodes_[root_])) stack[size++] = root_;
        while (size > 0) {
            const Node& node = nodes_[stack[--size]];
            if (node.height == 0) {
                visit(node);
                continue;
            }
            for (const std::uint32_t child : node.child) {
                stack[size] = child;
                size += wanted(nodes_[child]) ? 1U : 0U;
            }
        }
    }

    std::uint32_t allocate(const Node& node) {
        if (free_ == none) {
            nodes_.push_back(node);
            return static_cast<std::uint32_t>(nodes_.size() - 1);
        }
        const std::uint32_t index = std::exchange(free_, nodes_[free_].parent);
        nodes_[index] = node;
        return index;
    }

    void release(std::uint32_t index) { nodes_[index].parent = std::exchange(free_, index); }

    void adopt(std::uint32_t parent, std::size_t side, std::uint32_t child) {
        nodes_[parent].child[side] = child;
        nodes_[child].parent = parent;
    }

    /// Hangs `fresh` where `old` hangs.
    void replace(std::uint32_t old, std::uint32_t fresh) {
        const std::uint32_t parent = nodes_[old].parent;
        if (parent == none) {
            root_ = fresh;
            nodes_[fresh].parent = none;
        } else {
            adopt(parent, nodes_[parent].child[0] == old ? 0 : 1, fresh);
        }
    }

    [[nodiscard]] std::uint32_t cheapest_sibling(const Box<T>& box) const {
        const auto cost = [&](std::uint32_t index) {
            const Box<T>& other = nodes_[index].box;
            const T growth = half_perimeter(merged(box, other)) - half_perimeter(other);
            return std::pair(growth, length_squared(middle(other) - middle(box)));
        };
        std::uint32_t index = root_;
        while (nodes_[index].height > 0) {
            const auto [left, right] = nodes_[index].child;
            index = cost(left) < cost(right) ? left : right;
        }
        return index;
    }

    void refit(std::uint32_t index) {
        Node& node = nodes_[index];
        node.box = merged(nodes_[node.child[0]].box, nodes_[node.child[1]].box);
        node.height = 1 + greater(nodes_[node.child[0]].height, nodes_[node.child[1]].height);
        if constexpr (requires { Item::summary(node.item, node.item); })
            node.item = Item::summary(nodes_[node.child[0]].item, nodes_[node.child[1]].item);
    }

    [[nodiscard]] int lean(std::uint32_t index) const {
        return nodes_[nodes_[index].child[1]].height - nodes_[nodes_[index].child[0]].height;
    }

    void repair_upward(std::uint32_t index) {
        for (; index != none; index = nodes_[index].parent) {
            if (absolute(lean(index)) > allowed_lean) {
                // The short child trades places with the tallest grandchild.
                const std::size_t tall_side = lean(index) > 0 ? 1 : 0;
                const std::uint32_t tall = nodes_[index].child[tall_side];
                const std::uint32_t stub = nodes_[index].child[1 - tall_side];
                const std::size_t tallest_side = lean(tall) > 0 ? 1 : 0;
                adopt(index, 1 - tall_side, nodes_[tall].child[tallest_side]);
                adopt(tall, tallest_side, stub);
                refit(tall);
            }
            refit(index);
        }
    }

    std::vector<Node> nodes_;
    std::uint32_t root_ = none;
    std::uint32_t free_ = none;
};

}  // namespace pliant::detail
