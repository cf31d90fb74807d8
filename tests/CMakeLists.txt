pliant_need_doctest()

add_library(pliant_test_main STATIC main.cpp)
target_link_libraries(pliant_test_main PUBLIC doctest::doctest)
target_include_directories(pliant_test_main PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(pliant_test_main PUBLIC DOCTEST_CONFIG_SUPER_FAST_ASSERTS DOCTEST_CONFIG_USE_STD_HEADERS)

# Makes a ctest test of each of the target's cases in the doctest suite, with `prefix` before its name.
function(pliant_add_cases target prefix suite)
    set(script ${CMAKE_CURRENT_BINARY_DIR}/${target}_cases)
    file(GENERATE OUTPUT ${script}$<CONFIG>.cmake CONTENT
         "include([[${PROJECT_SOURCE_DIR}/cmake/doctest_cases.cmake]])
          pliant_register_cases([[$<TARGET_FILE:${target}>]] [[${prefix}]] [[${suite}]])")
    if(CMAKE_CONFIGURATION_TYPES)
        file(WRITE ${script}.cmake "include(\"${script}\${CTEST_CONFIGURATION_TYPE}.cmake\")")
        set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script}.cmake)
    else()
        set_property(DIRECTORY APPEND PROPERTY TEST_INCLUDE_FILES ${script}${CMAKE_BUILD_TYPE}.cmake)
    endif()
endfunction()

set(patterns core math model shapes detail integrators world physics torture query edit render demos support)
list(TRANSFORM patterns APPEND /*.cpp)
file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${patterns} determinism/*_test.cpp)

add_library(pliant_hash_scenes OBJECT determinism/scenes.cpp)
target_include_directories(pliant_hash_scenes PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(pliant_hash_scenes PUBLIC pliant_dev)
add_executable(pliant_hashes determinism/print_hashes.cpp)
target_link_libraries(pliant_hashes PRIVATE pliant_hash_scenes)
set_target_properties(pliant_hashes PROPERTIES EXCLUDE_FROM_ALL TRUE)

add_executable(pliant_tests ${sources})
target_link_libraries(pliant_tests PRIVATE pliant_test_main pliant_scenes pliant_hash_scenes pliant_dev)
target_precompile_headers(pliant_tests PRIVATE <doctest/doctest.h>)
pliant_add_cases(pliant_tests "" "*")

if(UNIX AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Optimizing the test files would take far longer than it saves, since their time is spent in the solver.
    # Its objects come first on the link line, so that their optimized copies of inline functions are the ones kept.
    target_compile_options(pliant_tests PRIVATE -O0)
    target_compile_options(pliant_hash_scenes PRIVATE -O0)
    target_link_options(pliant_tests PRIVATE $<TARGET_OBJECTS:pliant_instances>)

    include(project/variants.cmake)
    add_subdirectory(project)
endif()
