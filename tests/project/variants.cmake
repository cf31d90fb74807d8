# Parts of the test program, built again under flags that change the code the solver runs.

# pliant_add_test_variant(<name> [STEP_ONLY] SUITE <doctest suite> FLAGS <flag>... [REST_FLAGS <flag>...] FILES <pattern>...)
function(pliant_add_test_variant name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" SUITE "FILES;FLAGS;REST_FLAGS")
    file(GLOB files CONFIGURE_DEPENDS ${arg_FILES})
    pliant_add_variant(pliant_tests_${name} ${arg_UNPARSED_ARGUMENTS} SOURCES ${files} FLAGS ${arg_FLAGS}
                       STEP_FLAGS -O1 REST_FLAGS ${pliant_unoptimized} ${arg_REST_FLAGS})
    target_compile_options(pliant_tests_${name} PRIVATE ${pliant_unoptimized})
    target_precompile_headers(pliant_tests_${name} PRIVATE <doctest/doctest.h> <pliant/pliant.hpp>)
    target_link_libraries(pliant_tests_${name} PRIVATE pliant_test_main)
    pliant_add_cases(pliant_tests_${name} "${name}: " "${arg_SUITE}")
endfunction()

set(PLIANT_TEST_LANES "" CACHE STRING "Other vector widths to test the kernels at: a list of one_lane and avx2")
set(one_lane_flag -DPLIANT_NO_SIMD)
set(avx2_flag -mavx2)
foreach(lanes IN LISTS PLIANT_TEST_LANES)
    pliant_add_test_variant(${lanes} SUITE "*" FLAGS ${${lanes}_flag} FILES detail/*.cpp integrators/*.cpp physics/*.cpp)
    target_link_libraries(pliant_tests_${lanes} PRIVATE pliant_double)
endforeach()

if(PLIANT_TEST_VARIANTS)
    # -ffast-math lets the compiler assume that nothing is NaN, which is where checks for NaN tend to vanish.
    pliant_add_test_variant(fast_math SUITE "bad input" FLAGS -ffast-math REST_FLAGS -O1 FILES world/bad_input*.cpp)
    # Only the step uses threads.
    pliant_add_test_variant(threads STEP_ONLY SUITE "*" FLAGS -fsanitize=thread -g1 FILES world/thread_test.cpp)
    target_link_options(pliant_tests_threads PRIVATE -fsanitize=thread)
endif()
