# A game that depends on pliant, and fails to configure if that costs it anything. Run by ../consume.sh.
cmake_minimum_required(VERSION 3.21...3.25)
project(game CXX)

function(expect what actual expected)
    if(NOT "${actual}" STREQUAL "${expected}")
        message(SEND_ERROR "${what}: expected '${expected}', found '${actual}'")
    endif()
endfunction()

# Every setting through which a dependency could change how the game is compiled.
function(read_settings result)
    get_directory_property(options COMPILE_OPTIONS)
    get_directory_property(definitions COMPILE_DEFINITIONS)
    set(${result} "${CMAKE_BUILD_TYPE}|${CMAKE_CXX_FLAGS}|${CMAKE_CXX_FLAGS_DEBUG}|${CMAKE_CXX_FLAGS_RELEASE}|\
${CMAKE_CXX_STANDARD}|${CMAKE_EXE_LINKER_FLAGS}|${CMAKE_EXPORT_COMPILE_COMMANDS}|${options}|${definitions}"
        PARENT_SCOPE)
endfunction()

macro(forbid_searches)
    foreach(search find_package find_library find_path find_file find_program)
        function(${search} name)
            if(PROJECT_NAME STREQUAL "pliant")
                message(SEND_ERROR "pliant looked for ${name}")
            endif()
        endfunction()
    endforeach()
endmacro()

read_settings(before)
if(WAY STREQUAL "find_package")
    find_package(pliant ${VERSION} EXACT REQUIRED PATHS ${FROM} NO_DEFAULT_PATH)
    find_package(pliant 0.1 REQUIRED PATHS ${FROM} NO_DEFAULT_PATH)  # as a game written for an earlier release does
elseif(WAY MATCHES "vcpkg|conan")
    find_package(pliant ${VERSION} EXACT REQUIRED)
elseif(WAY STREQUAL "add_subdirectory")
    forbid_searches()
    set(PLIANT_INSTALL ON CACHE BOOL "")  # as a library that passes pliant on would
    add_subdirectory(${FROM} pliant)
else()
    include(FetchContent)
    find_package(Git REQUIRED)  # now, while searches still work
    FetchContent_Declare(pliant GIT_REPOSITORY ${FROM} GIT_TAG release)
    forbid_searches()
    FetchContent_MakeAvailable(pliant)
endif()
read_settings(after)
expect("the game's settings" "${after}" "${before}")
if(EXISTS ${PROJECT_BINARY_DIR}/CPackConfig.cmake)
    message(SEND_ERROR "pliant configured the game's CPack")
endif()

foreach(property COMPILE_OPTIONS COMPILE_DEFINITIONS LINK_OPTIONS LINK_LIBRARIES)
    get_property(value TARGET pliant::pliant PROPERTY INTERFACE_${property})
    if(WIN32)
        list(FILTER value EXCLUDE REGEX "big-?obj")
    endif()
    expect("${property} of pliant::pliant" "${value}" "")
endforeach()

get_property(options TARGET pliant::deterministic PROPERTY INTERFACE_COMPILE_OPTIONS)
if(NOT options MATCHES "-ffp-contract=off")
    message(SEND_ERROR "pliant::deterministic leaves contraction on")
endif()

add_library(physics STATIC drop.cpp)
target_link_libraries(physics PRIVATE pliant::${LINKS})

add_executable(drop main.cpp)
target_link_libraries(drop PRIVATE physics pliant::deterministic)
