pliant_need_doctest()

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

include(${PROJECT_SOURCE_DIR}/cmake/unite.cmake)
set(kernel_tests detail/*.cpp integrators/*.cpp physics/*.cpp)
set(sources "")
# fixed/ links this unit too.
pliant_unite(sources twinned torture/*.cpp demos/jelly_test.cpp demos/particles_test.cpp demos/springs_test.cpp)
pliant_unite(sources solver ${kernel_tests} core/*.cpp math/*.cpp model/*.cpp query/*.cpp demos/*.cpp)
pliant_unite(sources world world/*.cpp shapes/*.cpp edit/*.cpp render/*.cpp
             determinism/*_test.cpp determinism/scenes.cpp fuzz/*_test.cpp fuzz/play.cpp)

add_executable(pliant_hashes EXCLUDE_FROM_ALL determinism/print_hashes.cpp determinism/scenes.cpp)
target_include_directories(pliant_hashes PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(pliant_hashes PRIVATE pliant_dev)
set_target_properties(pliant_hashes PROPERTIES UNITY_BUILD ${PLIANT_UNITY})

add_executable(pliant_tests ${sources})
target_link_libraries(pliant_tests PRIVATE pliant_test_main pliant_scenes pliant_dev)
target_precompile_headers(pliant_tests PRIVATE <doctest/doctest.h>)
pliant_add_cases(pliant_tests "" "*")

if(UNIX AND CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang")
    # Optimizing the test files would take far longer than it saves, since their time is spent in the solver.
    # Its objects come first on the link line, so that their optimized copies of inline functions are the ones kept.
    target_compile_options(pliant_tests PRIVATE -O0)
    target_compile_options(pliant_hashes PRIVATE -O0)
    target_link_options(pliant_tests PRIVATE $<TARGET_OBJECTS:pliant_instances>)

    include(project/variants.cmake)
    add_subdirectory(project)
    if(NOT APPLE)  # Its linker has no --wrap.
        add_subdirectory(fixed)
    endif()
endif()
