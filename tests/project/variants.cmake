# Parts of the test program, built again under flags that change the code the solver runs.

# pliant_add_test_variant(<name> SUITE <doctest suite> FLAGS <flag>... FILES <pattern>...)
function(pliant_add_test_variant name)
    cmake_parse_arguments(PARSE_ARGV 1 arg "" SUITE "FLAGS;FILES")
    file(GLOB_RECURSE sources CONFIGURE_DEPENDS support/*.cpp ${arg_FILES})
    pliant_add_variant(pliant_tests_${name} FLAGS ${arg_FLAGS} SOURCES ${sources})
    target_link_libraries(pliant_tests_${name} PRIVATE pliant_test_main)
    pliant_add_cases(pliant_tests_${name} "${name}: " "${arg_SUITE}")
endfunction()

# -ffast-math lets the compiler assume that nothing is NaN, which is where checks for NaN tend to vanish.
pliant_add_test_variant(fast_math SUITE "bad input" FLAGS -ffast-math FILES world/bad_input*.cpp)

set(PLIANT_TEST_LANES "" CACHE STRING "Other vector widths to test the kernels at: a list of one_lane and avx2")
set(kernel_tests detail/*.cpp integrators/*.cpp physics/*.cpp)
if(one_lane IN_LIST PLIANT_TEST_LANES)
    pliant_add_test_variant(one_lane SUITE "*" FLAGS -DPLIANT_NO_SIMD FILES ${kernel_tests})
endif()
if(avx2 IN_LIST PLIANT_TEST_LANES)
    pliant_add_test_variant(avx2 SUITE "*" FLAGS -mavx2 FILES ${kernel_tests})
endif()
