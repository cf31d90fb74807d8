# Fails if a header under INCLUDE_DIR/pliant includes a higher layer, a stream, or anything but the standard library.
cmake_minimum_required(VERSION 3.21)

# Lowest first. Folders joined by | share a layer. The top is the headers directly in pliant/.
set(layers api|integrators base meshing elements state collision liquid solver cutting shapes queries skins saving world top)

set(standard_headers
    algorithm array atomic barrier bit bitset cassert cfenv cfloat charconv chrono climits cmath compare concepts
    condition_variable cstddef cstdint cstdio cstdlib cstring deque functional initializer_list iterator latch limits
    list map memory memory_resource mutex new numbers numeric optional queue ranges semaphore set source_location span
    stack string string_view thread tuple type_traits unordered_map unordered_set utility variant vector version)
set(intrinsics arm_neon.h emmintrin.h immintrin.h wasm_simd128.h xmmintrin.h)

# Sets `folder` and `rank` for a path such as pliant/api/vec2.hpp; the rank is empty for an unknown folder.
function(find_layer path folder rank)
    set(name top)
    if(path MATCHES "^pliant/(detail/)?([^/]+)/")
        set(name ${CMAKE_MATCH_2})
    endif()
    set(${folder} ${name} PARENT_SCOPE)
    set(${rank} "" PARENT_SCOPE)
    foreach(layer IN LISTS layers)
        if(name MATCHES "^(${layer})$")
            list(FIND layers ${layer} index)
            set(${rank} ${index} PARENT_SCOPE)
        endif()
    endforeach()
endfunction()

function(check_include header included)
    cmake_path(REPLACE_FILENAME header ${included} OUTPUT_VARIABLE beside)
    if(EXISTS ${INCLUDE_DIR}/${beside})
        cmake_path(NORMAL_PATH beside OUTPUT_VARIABLE included)
    endif()

    if(included MATCHES "^pliant/")
        find_layer(${header} own_folder own_rank)
        find_layer(${included} folder rank)
        if(NOT rank LESS_EQUAL own_rank)
            message(SEND_ERROR "${header} includes ${included}, but ${folder} is not below ${own_folder}")
        endif()
    elseif(NOT included IN_LIST standard_headers AND NOT included IN_LIST intrinsics)
        message(SEND_ERROR "${header} includes ${included}, which is not among the allowed standard headers")
    endif()
endfunction()

file(GLOB_RECURSE headers RELATIVE ${INCLUDE_DIR} ${INCLUDE_DIR}/*)
if(NOT headers)
    message(FATAL_ERROR "no headers in ${INCLUDE_DIR}")
endif()

foreach(header IN LISTS headers)
    find_layer(${header} folder rank)
    if(rank STREQUAL "")
        message(SEND_ERROR "${header} is in a folder that has no layer")
    endif()
    file(READ ${INCLUDE_DIR}/${header} text)
    string(REGEX MATCHALL "\n *# *include *[<\"][^>\"]+" includes "\n${text}")
    list(TRANSFORM includes REPLACE ".*[<\"]" "")
    foreach(included IN LISTS includes)
        check_include(${header} ${included})
    endforeach()
endforeach()
