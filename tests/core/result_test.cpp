#include <doctest/doctest.h>
#include <pliant/core/ids.hpp>
#include <pliant/core/result.hpp>

#include <memory>
#include <string_view>

using namespace pliant;

TEST_SUITE_BEGIN("core");

TEST_CASE("a result holds a value, even one that is false or can only be moved") {
    const Result<int> zero = 0;
    CHECK((zero && zero.has_value() && *zero == 0 && zero.value_or(5) == 0));
    CHECK(*Result<std::unique_ptr<int>>(std::make_unique<int>(7)).value() == 7);
    CHECK(Status{});
}

TEST_CASE("a result holds an error with its code, message and index") {
    const Result<int> failed = Error{ErrorCode::bad_index, "no such mass", 0};
    CHECK((!failed && failed.value_or(5) == 5));
    CHECK(failed.error().code() == ErrorCode::bad_index);
    CHECK(std::string_view(failed.error().message()) == "no such mass");
    CHECK(failed.error().index() == 0U);

    const Status status = Error{ErrorCode::stale_id, "gone"};
    CHECK((!status && !status.error().index()));
}

TEST_CASE("only an id without a generation is null") {
    CHECK_FALSE(BodyId{});
    CHECK(BodyId{0, 1});
    CHECK(BodyId{0, 1} != BodyId{0, 3});
}

TEST_SUITE_END();
