# Parts of the test program, built again under flags that change the code the solver runs.

# pliant_add_test_variant(<name> [FLOAT_ONLY] SUITE <doctest suite> FLAGS <flag>... FILES <pattern>...)
function(pliant_add_test_variant name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" SUITE FILES)
    pliant_unite(unit ${name} ${arg_FILES})
    pliant_add_variant(pliant_tests_${name} ${arg_UNPARSED_ARGUMENTS} SOURCES ${unit})
    target_link_libraries(pliant_tests_${name} PRIVATE pliant_test_main)
    pliant_add_cases(pliant_tests_${name} "${name}: " "${arg_SUITE}")
endfunction()

# -ffast-math lets the compiler assume that nothing is NaN, which is where checks for NaN tend to vanish.
# Those checks are inlined into the test files, so here they are optimized too.
pliant_add_test_variant(fast_math FLOAT_ONLY SUITE "bad input" FLAGS -ffast-math -O1 FILES world/bad_input*.cpp)

set(PLIANT_TEST_LANES "" CACHE STRING "Other vector widths to test the kernels at: a list of one_lane and avx2")
set(one_lane_flag -DPLIANT_NO_SIMD)
set(avx2_flag -mavx2)
foreach(lanes IN LISTS PLIANT_TEST_LANES)
    pliant_add_test_variant(${lanes} SUITE "*" FLAGS ${${lanes}_flag} FILES ${kernel_tests})
    target_compile_options(pliant_tests_${lanes}_solver PRIVATE -O1)
    target_compile_options(pliant_tests_${lanes} PRIVATE -O0)
endforeach()

option(PLIANT_TEST_THREADS "Test the use of threads again, under ThreadSanitizer" OFF)
if(PLIANT_TEST_THREADS)
    pliant_add_test_variant(threads FLOAT_ONLY SUITE "*" FLAGS -fsanitize=thread -O1 -g1 FILES world/thread_test.cpp)
    target_link_options(pliant_tests_threads PRIVATE -fsanitize=thread)
endif()
