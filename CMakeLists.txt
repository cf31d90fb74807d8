cmake_minimum_required(VERSION 3.21)

include(cmake/version.cmake)
project(pliant VERSION ${pliant_header_version} DESCRIPTION "Header-only 2D soft-body physics" LANGUAGES CXX)

option(PLIANT_BUILD_TESTS "Build the tests (needs doctest)" ${PROJECT_IS_TOP_LEVEL})
option(PLIANT_BUILD_EXAMPLES "Build the demos (needs SDL2, Dear ImGui and stb)" ${PROJECT_IS_TOP_LEVEL})
option(PLIANT_BUILD_BENCH "Build the benchmarks (needs Google Benchmark and Chipmunk2D)" OFF)
option(PLIANT_INSTALL "Install the headers and the CMake package" ${PROJECT_IS_TOP_LEVEL})

add_library(pliant INTERFACE)
add_library(pliant::pliant ALIAS pliant)
target_include_directories(pliant INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_compile_features(pliant INTERFACE cxx_std_20)

# The library with fused multiply-add turned off, so that every instruction set rounds alike.
add_library(pliant_deterministic INTERFACE)
add_library(pliant::deterministic ALIAS pliant_deterministic)
set_target_properties(pliant_deterministic PROPERTIES EXPORT_NAME deterministic)
target_link_libraries(pliant_deterministic INTERFACE pliant)
target_compile_options(pliant_deterministic INTERFACE
    $<$<COMPILE_LANG_AND_ID:CXX,GNU,Clang,AppleClang>:-ffp-contract=off>
    $<$<COMPILE_LANG_AND_ID:CXX,MSVC>:/fp:precise>)

if(PLIANT_INSTALL)
    include(cmake/install.cmake)
endif()

if(PLIANT_BUILD_TESTS OR PLIANT_BUILD_EXAMPLES OR PLIANT_BUILD_BENCH)
    include(cmake/dependencies.cmake)
    include(cmake/development.cmake)
    add_subdirectory(examples/scenes)
endif()
if(PLIANT_BUILD_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
if(PLIANT_BUILD_EXAMPLES)
    add_subdirectory(examples)
endif()
if(PLIANT_BUILD_BENCH)
    add_subdirectory(bench)
endif()
