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
option(PLIANT_UNITY "Compile each demo program and each folder of tests as one file: faster from clean, but slower after an edit" ON)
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

# The project's own programs use pliant::compiled as a game would.
set(PLIANT_SOLVER_FLAGS "" CACHE STRING "For pliant::compiled, after its own")
target_compile_options(pliant_compiled PRIVATE $<TARGET_PROPERTY:pliant_warnings,INTERFACE_COMPILE_OPTIONS>
                       ${PLIANT_SOLVER_FLAGS})

# Link this to get the compiled library and the strict warnings.
add_library(pliant_dev INTERFACE)
target_link_libraries(pliant_dev INTERFACE pliant::compiled pliant_warnings Threads::Threads)

# pliant_add_instance(<target> <scalar> [FLAGS <flag>...] [STEP_FLAGS <flag>...] [REST_FLAGS <flag>...])
# The library once more, for another scalar or under other flags, which those who link it get too.
function(pliant_add_instance target scalar)
    cmake_parse_arguments(PARSE_ARGV 2 arg "" "" "FLAGS;STEP_FLAGS;REST_FLAGS")
    foreach(part step rest)
        string(TOUPPER ${part} PART)
        add_library(${target}_${part} OBJECT EXCLUDE_FROM_ALL ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/instances/${part}.cpp)
        target_link_libraries(${target}_${part} PRIVATE pliant::pliant pliant_warnings)
        target_compile_definitions(${target}_${part} PRIVATE PLIANT_EXTERN_TEMPLATES PLIANT_SCALAR=${scalar})
        target_compile_options(${target}_${part} PRIVATE ${arg_FLAGS} ${arg_${PART}_FLAGS})
    endforeach()
    add_library(${target} STATIC EXCLUDE_FROM_ALL $<TARGET_OBJECTS:${target}_step> $<TARGET_OBJECTS:${target}_rest>)
    target_link_libraries(${target} PUBLIC pliant::pliant pliant_warnings Threads::Threads)
    target_compile_definitions(${target} PUBLIC PLIANT_EXTERN_TEMPLATES)
    target_compile_options(${target} PUBLIC ${arg_FLAGS})
endfunction()

# pliant_add_variant(<target> [STEP_ONLY] SOURCES <file>... <argument of pliant_add_instance>...)
# A program with its own copy of the library and the reference scenes, for flags that must not be mixed with others.
# With STEP_ONLY, all but the step is that of pliant::compiled.
function(pliant_add_variant target)
    cmake_parse_arguments(PARSE_ARGV 1 arg STEP_ONLY "" "SOURCES;FLAGS;STEP_FLAGS;REST_FLAGS")
    pliant_add_instance(${target}_float float FLAGS ${arg_FLAGS} STEP_FLAGS ${arg_STEP_FLAGS} REST_FLAGS ${arg_REST_FLAGS})
    file(GLOB_RECURSE reference_scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/examples/scenes/reference/*.cpp)
    add_executable(${target} ${arg_SOURCES} ${reference_scenes})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/examples)
    if(arg_STEP_ONLY)
        # As an object, it wins over the step in that library.
        target_link_libraries(${target} PRIVATE ${target}_float_step pliant_dev)
        target_compile_options(${target} PRIVATE ${arg_FLAGS})
    else()
        target_link_libraries(${target} PRIVATE ${target}_float)
    endif()
endfunction()

if(CMAKE_CXX_COMPILER_ID MATCHES "GNU|Clang" AND NOT MSVC)
    set(pliant_unoptimized -O0 -DPLIANT_NO_FORCED_INLINING)
    set(pliant_little_optimized -O1 -DPLIANT_NO_FORCED_INLINING)
endif()
