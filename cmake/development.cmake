# What the tests, demos and benchmarks share. A project that only uses pliant never reads this file.

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Debug, Release, RelWithDebInfo or MinSizeRel" FORCE)
endif()
set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

option(PLIANT_WERROR "Treat warnings in pliant's own programs as errors" ON)
option(PLIANT_UNITY "Compile many files as one: much faster from clean, but slower after an edit to one file" ON)
set(PLIANT_MINOR_FLAGS -O1 CACHE STRING "With GCC and Clang, for the scenes and the double solver of a release build")
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)

set(pliant_minor_flags "$<$<AND:$<CXX_COMPILER_ID:GNU,Clang>,$<CONFIG:Release>>:${PLIANT_MINOR_FLAGS}>")

find_package(Threads REQUIRED)

add_library(pliant_warnings INTERFACE)
if(MSVC)
    target_compile_options(pliant_warnings INTERFACE /W4 /permissive- /bigobj)
else()
    target_compile_options(pliant_warnings INTERFACE
        -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wdouble-promotion
        $<$<BOOL:${PLIANT_WERROR}>:-Werror>)
endif()

# The solver is compiled once for each scalar type, instead of once in every file that steps a world.
set(pliant_instance_sources ${CMAKE_CURRENT_LIST_DIR}/instances/float.cpp ${CMAKE_CURRENT_LIST_DIR}/instances/double.cpp)
add_library(pliant_instances STATIC EXCLUDE_FROM_ALL ${pliant_instance_sources})
target_link_libraries(pliant_instances PUBLIC pliant::pliant PRIVATE pliant_warnings)
target_compile_definitions(pliant_instances PUBLIC PLIANT_EXTERN_TEMPLATES)
# Only a few small tests step in double.
set_source_files_properties(${CMAKE_CURRENT_LIST_DIR}/instances/double.cpp PROPERTIES
    COMPILE_OPTIONS "${pliant_minor_flags}")

# Link this to get the library, the compiled solver and the strict warnings.
add_library(pliant_dev INTERFACE)
target_link_libraries(pliant_dev INTERFACE pliant_instances pliant_warnings Threads::Threads)
if(UNIX AND NOT APPLE)
    # The linker keeps the first copy of an inline function, and this one is optimized.
    target_link_options(pliant_dev INTERFACE $<TARGET_OBJECTS:pliant_instances>)
endif()
target_precompile_headers(pliant_dev INTERFACE ${CMAKE_CURRENT_LIST_DIR}/instances/instances.hpp)

# pliant_add_variant(<target> [FLOAT_ONLY] FLAGS <flag>... SOURCES <file>...)
# A program with its own copy of the solver and the reference scenes, for flags that must not be mixed with others.
function(pliant_add_variant target)
    cmake_parse_arguments(PARSE_ARGV 1 arg FLOAT_ONLY "" "FLAGS;SOURCES")
    set(instances ${pliant_instance_sources})
    if(arg_FLOAT_ONLY)
        list(FILTER instances INCLUDE REGEX "/float.cpp$")
    endif()
    file(GLOB_RECURSE reference_scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/scenes/reference/*.cpp)

    add_library(${target}_solver STATIC EXCLUDE_FROM_ALL ${instances} ${reference_scenes})
    set_target_properties(${target}_solver PROPERTIES UNITY_BUILD ${PLIANT_UNITY})
    target_include_directories(${target}_solver PUBLIC ${PROJECT_SOURCE_DIR}/examples)
    target_compile_definitions(${target}_solver PUBLIC PLIANT_EXTERN_TEMPLATES PLIANT_SOLVER_INSTANCES_ONLY)
    target_compile_options(${target}_solver PUBLIC ${arg_FLAGS})
    target_precompile_headers(${target}_solver INTERFACE ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/instances/instances.hpp)
    target_link_libraries(${target}_solver PUBLIC pliant::pliant pliant_warnings Threads::Threads)

    add_executable(${target} ${arg_SOURCES})
    target_link_libraries(${target} PRIVATE ${target}_solver)
    if(UNIX AND NOT APPLE)
        target_link_options(${target} PRIVATE $<TARGET_OBJECTS:${target}_solver>)
    endif()
endfunction()
