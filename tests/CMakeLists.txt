pliant_need_doctest()

option(PLIANT_TEST_VARIANTS "Also build and test the library in fixed point, with fast math, and for ThreadSanitizer" OFF)

add_library(pliant_test_main STATIC main.cpp)
target_link_libraries(pliant_test_main PUBLIC doctest::doctest)
target_include_directories(pliant_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(pliant_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)

# Makes a ctest test of each of the target's cases in the doctest suite, with `prefix` before its name.
# A fourth argument is a doctest filter on the cases' names.
function(pliant_add_cases target prefix suite)
    set(cases "*")
    if(ARGC GREATER 3)
        set(cases "${ARGV3}")
    endif()
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}_cases)
    file(GENERATE OUTPUT ${script}$<CONFIG>.cmake CONTENT
         "include([[${PROJECT_SOURCE_DIR}/cmake/doctest_cases.cmake]])
          pliant_register_cases([[$<TARGET_FILE:${target}>]] [[${prefix}]] [[${suite}]] [[${cases}]])")
    if(CMAKE_CONFIGURATION_TYPES)
        file(WRITE ${script}.cmake "include(\"${script}\${CTEST_CONFIGURATION_TYPE}.cmake\")")
        set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script}.cmake)
    else()
        set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script}${CMAKE_BUILD_TYPE}.cmake)
    endif()
endfunction()

# Only a few small tests step in double.
pliant_add_instance(pliant_double double STEP_FLAGS "${pliant_minor_flags}" REST_FLAGS ${pliant_unoptimized})

add_executable(pliant_hashes EXCLUDE_FROM_ALL determinism/print_hashes.cpp determinism/scenes.cpp)
target_include_directories(pliant_hashes PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(pliant_hashes PRIVATE pliant_dev)
target_compile_options(pliant_hashes PRIVATE ${pliant_unoptimized})

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *_test.cpp torture/*.cpp)
list(FILTER sources EXCLUDE REGEX "/fixed/[^/]+$")
add_executable(pliant_tests ${sources} world/bad_input_games.cpp determinism/scenes.cpp fuzz/play.cpp)
target_link_libraries(pliant_tests PRIVATE pliant_test_main pliant_scenes pliant_dev pliant_double)
target_precompile_headers(pliant_tests PRIVATE <doctest/doctest.h> <pliant/pliant.hpp>)
# Optimizing the test files would take far longer than it saves, since their time is spent in the library.
target_compile_options(pliant_tests PRIVATE ${pliant_unoptimized})
pliant_add_cases(pliant_tests "" "*")

# Each folder is one unit, but for the files whose objects fixed/ borrows.
set(borrowed_files "torture/|demos/(jelly|particles|springs)_")
list(FILTER sources EXCLUDE REGEX "/tests/(${borrowed_files})[^/]+$")
foreach(source IN LISTS sources)
    string(REGEX MATCH "([^/]+)/[^/]+$" _ ${source})
    set_source_files_properties(${source} PROPERTIES UNITY_GROUP ${CMAKE_MATCH_1})
endforeach()
set_target_properties(pliant_tests PROPERTIES UNITY_BUILD ${PLIANT_UNITY} UNITY_BUILD_MODE GROUP)

if(UNIX AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # The linker keeps the first copy of an inline function, and the tests of detail/ have unoptimized ones.
    target_link_options(pliant_tests PRIVATE $<TARGET_OBJECTS:pliant_compiled>)

    include(project/variants.cmake)
    add_subdirectory(project)
    if(PLIANT_TEST_VARIANTS AND NOT APPLE)  # Its linker has no --wrap.
        add_subdirectory(fixed)
    endif()
endif()
