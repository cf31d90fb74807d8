#pragma once

#include <cstddef>

namespace pliant {

/// Work in numbered parts. It is cheap to copy, and lasts until the `run` that it was given to returns.
class Job {
public:
    template <class Work>
    explicit Job(const Work* work)
        : work_(work), run_([](const void* erased, int part) { (*static_cast<const Work*>(erased))(part); }) {}

    void operator()(int part) const { run_(work_, part); }

private:
    const void* work_;
    void (*run_)(const void*, int);
};

/// Lends a world threads. Fill it with a game's own job system, or use `ThreadPool` from thread_pool.hpp.
class Executor {
public:
    /// How many parts can run at once, counting the thread that calls `run`.
    [[nodiscard]] virtual int thread_count() const = 0;

    /// Calls `job(part)` once for each part from 0 to `parts` - 1, on any threads and in any order, and returns when
    /// all are done. No part waits for another.
    virtual void run(int parts, Job job) = 0;

    virtual ~Executor() = default;

protected:
    Executor() = default;
    Executor(const Executor&) = default;
    Executor& operator=(const Executor&) = default;
};

namespace detail {

/// The threads that a stage may use. What a stage computes never depends on how many they are.
class Team {
public:
    static constexpr int largest = 64;

    Team() = default;
    explicit Team(Executor* executor) : executor_(executor) {
        const int count = executor ? executor->thread_count() : 1;
        size_ = static_cast<std::size_t>(count < 1 ? 1 : count > largest ? largest : count);
    }

    [[nodiscard]] std::size_t size() const { return size_; }

    /// Calls `work(member, begin, end)` for neighboring ranges that cover 0 to `count`, none shorter than `grain`.
    template <class Work>
    void share(std::size_t count, std::size_t grain, Work work) const {
        const std::size_t most = size_ == 1 ? 1 : count / grain;
        const std::size_t parts = most < 1 ? 1 : most < size_ ? most : size_;
        const auto run_part = [&](int part) {
            const auto member = static_cast<std::size_t>(part);
            work(member, count * member / parts, count * (member + 1) / parts);
        };
        if (parts == 1) return work(std::size_t{0}, std::size_t{0}, count);
        executor_->run(static_cast<int>(parts), Job(&run_part));
    }

private:
    Executor* executor_ = nullptr;
    std::size_t size_ = 1;
};

}  // namespace detail
}  // namespace pliant
