# pliant::compiled: the library for float, built once and optimized whatever the game's configuration.
# It has a folder of its own because CMake's flags for a configuration can only be changed by folder.
# The installed package reads this file too.
cmake_minimum_required(VERSION 3.21...3.25)

add_library(pliant_compiled STATIC step.cpp substep.cpp cutting.cpp shapes.cpp world.cpp queries.cpp liquid.cpp
            saving.cpp)
add_library(pliant::compiled ALIAS pliant_compiled)
target_link_libraries(pliant_compiled PUBLIC pliant::pliant)
target_compile_definitions(pliant_compiled PUBLIC PLIANT_EXTERN_TEMPLATES)
set_target_properties(pliant_compiled PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)

if(MSVC)
    # Run-time checks can't be combined with optimization. The runtime library and its iterator checks stay the game's.
    foreach(flags CMAKE_CXX_FLAGS CMAKE_CXX_FLAGS_DEBUG)
        string(REGEX REPLACE "[-/](RTC[1csu]+|Od|Ob0|ZI)( |$)" "" ${flags} "${${flags}}")
    endforeach()
    set_target_properties(pliant_compiled PROPERTIES MSVC_RUNTIME_CHECKS "" VS_JUST_MY_CODE_DEBUGGING OFF)
    target_compile_options(pliant_compiled PRIVATE /O2 /Ob2 /fp:precise)
else()
    target_compile_options(pliant_compiled PRIVATE -O2 -fno-fast-math)
endif()
target_compile_options(pliant_compiled PRIVATE $<TARGET_PROPERTY:pliant::deterministic,INTERFACE_COMPILE_OPTIONS>)
include(${CMAKE_CURRENT_LIST_DIR}/avx2.cmake)
