# Checks of the project rather than of the physics: headers, warnings, packaging and the code in the docs.
set_property(DIRECTORY PROPERTY LABELS project)

set(include_dir ${PROJECT_SOURCE_DIR}/include)
set(flags -std=c++20 -I${include_dir})
set(strict_flags -Wall -Wextra -Wpedantic -Wconversion -Wsign-conversion -Wshadow -Wdouble-promotion -Werror
                 -fno-exceptions -fno-rtti)
file(GLOB_RECURSE headers CONFIGURE_DEPENDS RELATIVE ${include_dir} ${include_dir}/*.hpp)

include(listings.cmake)
include(precompiled.cmake)

# Headers

# A header starts from the last of these that it includes anyway, which saves time and can hide no missing include.
foreach(base api/scalar api/result api/world)
    pliant_precompile(${base})
    pliant_find_includers(includers pliant/${base}.hpp)
    foreach(header IN LISTS includers)
        set(base_of_${header} ${base})
    endforeach()
endforeach()

set(public_headers ${headers})
list(FILTER public_headers EXCLUDE REGEX "/detail/")
foreach(header IN LISTS public_headers)
    set(base ${base_of_${header}})
    # Included twice, which also finds a missing include guard.
    add_test(NAME "${header} compiles alone"
             COMMAND ${CMAKE_CXX_COMPILER} ${flags} -fsyntax-only ${precompiled_${base}}
                     -include ${header} -include ${header} -xc++ /dev/null)
    set_tests_properties("${header} compiles alone" PROPERTIES FIXTURES_REQUIRED "${base}")
endforeach()

add_test(NAME "with PLIANT_EXTERN_TEMPLATES, a game's file reads nothing of detail/"
         COMMAND ${CMAKE_CXX_COMPILER} ${flags} -DPLIANT_EXTERN_TEMPLATES -M ${CMAKE_CURRENT_SOURCE_DIR}/consumer/drop.cpp)
set_tests_properties("with PLIANT_EXTERN_TEMPLATES, a game's file reads nothing of detail/" PROPERTIES
    PASS_REGULAR_EXPRESSION "pliant/api/world" FAIL_REGULAR_EXPRESSION "pliant/detail/")

file(CONFIGURE OUTPUT unupgraded.cpp CONTENT "#include <pliant/pliant.hpp>\nPLIANT_INSTANTIATE(float);\n")
add_test(NAME "PLIANT_INSTANTIATE names the header that it needs"
         COMMAND ${CMAKE_CXX_COMPILER} ${flags} -DPLIANT_EXTERN_TEMPLATES -fsyntax-only unupgraded.cpp)
set_tests_properties("PLIANT_INSTANTIATE names the header that it needs" PROPERTIES
    PASS_REGULAR_EXPRESSION "error[^\n]*pliant/implementation.hpp")

file(CONFIGURE OUTPUT fixed_liquid.cpp CONTENT "#include <pliant/fixed.hpp>\n#include <pliant/pliant.hpp>
     auto id = pliant::BasicWorld<pliant::Fixed>().add_liquid();\n")
add_test(NAME "a liquid in fixed point is refused by the compiler"
         COMMAND ${CMAKE_CXX_COMPILER} ${flags} -DPLIANT_EXTERN_TEMPLATES -fsyntax-only fixed_liquid.cpp)
set_tests_properties("a liquid in fixed point is refused by the compiler" PROPERTIES
    PASS_REGULAR_EXPRESSION "error[^\n]*liquids need a world of float or double")

add_test(NAME "headers include only the layers below them and the standard library"
         COMMAND ${CMAKE_COMMAND} -DINCLUDE_DIR=${include_dir} -P ${CMAKE_CURRENT_SOURCE_DIR}/layers.cmake)

# Warnings

list(APPEND flags -I${CMAKE_CURRENT_BINARY_DIR})

add_test(NAME "every header links from two translation units"
         COMMAND ${CMAKE_CXX_COMPILER} ${flags} -include every_header.hpp -DPLIANT_EXTERN_TEMPLATES -o two_units
                 ${CMAKE_CURRENT_SOURCE_DIR}/consumer/main.cpp ${CMAKE_CURRENT_SOURCE_DIR}/consumer/drop.cpp
                 $<TARGET_FILE:pliant_compiled>)

# These are slow, so each vector width goes to one compiler. The default one is in every other program.
set(GCC_flags -DPLIANT_NO_SIMD)
set(GCC_names "one lane")
set(Clang_flags -UPLIANT_NO_SIMD)
set(Clang_names "default flags")
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|amd64")
    set(Clang_flags -mavx2)
    set(Clang_names AVX2)
endif()

find_program(PLIANT_GCC g++ NO_CACHE)
find_program(PLIANT_Clang NAMES clang++-16 clang++-17 clang++-18 clang++-19 clang++-20 NO_CACHE)
if(PLIANT_TEST_VARIANTS)
    add_test(NAME "fast_math: check_determinism judges the solver's own build"
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/check_solver.sh ${CMAKE_CXX_COMPILER}
                     $<TARGET_FILE:pliant_compiled> $<TARGET_FILE:pliant_tests_fast_math_float>)
endif()
foreach(compiler GCC Clang)
    foreach(lane IN ZIP_LISTS ${compiler}_flags ${compiler}_names)
        set(name "the library is silent under ${compiler} with ${lane_1}")
        add_test(NAME ${name} COMMAND ${PLIANT_${compiler}} ${flags} ${strict_flags} ${lane_0} -fsyntax-only
                                      ${CMAKE_CURRENT_SOURCE_DIR}/whole_library.cpp)
        if(NOT PLIANT_${compiler})
            set_tests_properties(${name} PROPERTIES DISABLED TRUE)
        endif()
    endforeach()
    if(PLIANT_${compiler})
        add_test(NAME "check_determinism names each unsafe flag of ${compiler}"
                 COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/check_flags.sh ${PLIANT_${compiler}})
    endif()
endforeach()

# Compatibility

file(GLOB releases CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/tests/api/*.cpp)
foreach(release IN LISTS releases)
    add_test(NAME "${release}, which uses every public name, compiles"
             COMMAND ${CMAKE_CXX_COMPILER} ${flags} ${strict_flags} -DPLIANT_EXTERN_TEMPLATES -fsyntax-only
                     ${PROJECT_SOURCE_DIR}/${release})
endforeach()

# Packaging

# Compiling the solver is slow, so four of the ways link the one that is built already. .ci/platforms tries them in full.
set(prebuilt pliant -DCMAKE_CXX_FLAGS=-DPLIANT_EXTERN_TEMPLATES
             "-DCMAKE_CXX_STANDARD_LIBRARIES=\"$<TARGET_FILE:pliant_compiled>\"")
set(FetchContent_arguments ${prebuilt})
set(add_subdirectory_arguments ${prebuilt})
set(find_package_arguments ${prebuilt})
set(include_path_arguments pliant)
set(pkg-config_arguments pliant -DPLIANT_EXTERN_TEMPLATES $<TARGET_FILE:pliant_compiled>)
foreach(way FetchContent add_subdirectory find_package include_path pkg-config)
    add_test(NAME "a project outside the checkout gets pliant by ${way}"
             COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/consume.sh ${way} ${PROJECT_SOURCE_DIR} ${${way}_arguments})
    set_tests_properties("a project outside the checkout gets pliant by ${way}" PROPERTIES ENVIRONMENT
        "CXX=${CMAKE_CXX_COMPILER};CMAKE=${CMAKE_COMMAND};CPACK=${CMAKE_CPACK_COMMAND};CMAKE_GENERATOR=${CMAKE_GENERATOR}")
endforeach()
find_program(PLIANT_GIT git NO_CACHE)
if(NOT PLIANT_GIT)
    set_tests_properties("a project outside the checkout gets pliant by FetchContent" PROPERTIES DISABLED TRUE)
endif()
find_program(PLIANT_PKG_CONFIG pkg-config NO_CACHE)
if(NOT PLIANT_PKG_CONFIG)
    set_tests_properties("a project outside the checkout gets pliant by pkg-config" PROPERTIES DISABLED TRUE)
endif()

# .ci/packages tries the port itself, and the Conan recipe.
add_test(NAME "the vcpkg port has the version of version.hpp"
         COMMAND grep -F "\"version\": \"${PROJECT_VERSION}\"" ${PROJECT_SOURCE_DIR}/cmake/vcpkg/pliant/vcpkg.json)

# Docs

set(doc_flags -DPLIANT_EXTERN_TEMPLATES= -Wall -Wextra -Werror -Wno-unused -Wno-unused-parameter)
pliant_precompile(pliant ${doc_flags})

file(GLOB pages CONFIGURE_DEPENDS RELATIVE ${PROJECT_SOURCE_DIR}
     ${PROJECT_SOURCE_DIR}/README*.md ${PROJECT_SOURCE_DIR}/docs/*.md)
list(REMOVE_ITEM pages docs/tutorial.md)  # Its blocks are files and edits to them. See below.
foreach(page IN LISTS pages)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${page})
    file(STRINGS ${PROJECT_SOURCE_DIR}/${page} blocks REGEX "^ *```cpp")
    if(blocks)
        add_test(NAME "the code in ${page} compiles and its programs run"
                 COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/doc_page.sh ${PROJECT_SOURCE_DIR}/${page}
                         $<TARGET_FILE:pliant_compiled> ${precompiled_pliant}
                         ${CMAKE_CXX_COMPILER} ${flags} ${doc_flags})
        set_tests_properties("the code in ${page} compiles and its programs run" PROPERTIES FIXTURES_REQUIRED pliant)
    endif()
endforeach()

set(tutorial bash ${CMAKE_CURRENT_SOURCE_DIR}/tutorial.sh ${PROJECT_SOURCE_DIR})
add_test(NAME "the steps of docs/tutorial.md end in examples/tutorial" COMMAND ${tutorial})

set(name "each step of docs/tutorial.md compiles and the last runs")
add_test(NAME ${name} COMMAND ${tutorial} $<TARGET_FILE:pliant_compiled> ${precompiled_pliant}
                              ${CMAKE_CXX_COMPILER} ${flags} ${doc_flags})
set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED pliant SKIP_RETURN_CODE 77)
