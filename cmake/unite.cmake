# pliant_unite(<list> <name> <pattern>...)
# Appends to <list> one source, <name>.cpp, that includes all the test files that match, since most of the time to
# compile a test file goes to templates that the others use too. Each file gets a namespace, so its names stay its own.
# A file that is in the list already is left out.
function(pliant_unite list name)
    file(GLOB_RECURSE files CONFIGURE_DEPENDS ${ARGN})
    list(REMOVE_ITEM files "" ${${list}_taken})
    set(${list}_taken ${${list}_taken} ${files} PARENT_SCOPE)
    if(NOT PLIANT_UNITY)
        set(${list} ${${list}} ${files} PARENT_SCOPE)
        return()
    endif()

    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${files})
    foreach(part headers enclosed global)
        set(${part} "")
    endforeach()
    foreach(file IN LISTS files)
        # Its headers go first, outside the namespace.
        file(STRINGS ${file} includes REGEX "^#include ")
        list(APPEND headers ${includes})

        set(include "#include \"${file}\"  // NOLINT(bugprone-suspicious-include)\n")
        # What a header or the language has declared can't be defined in another namespace.
        file(STRINGS ${file} shared_definitions REGEX "^(namespace [a-z_:]+ {|void\\* operator new)")
        if(shared_definitions)
            string(APPEND global ${include})
        else()
            file(RELATIVE_PATH path ${CMAKE_CURRENT_SOURCE_DIR} ${file})
            string(MAKE_C_IDENTIFIER ${path} namespace)
            string(APPEND enclosed "namespace ${namespace} {\n${include}}\n")
        endif()
    endforeach()

    list(REMOVE_DUPLICATES headers)
    list(JOIN headers "\n" headers)
    file(CONFIGURE OUTPUT units/${name}.cpp CONTENT "${headers}\n${enclosed}${global}" @ONLY)
    set(${list} ${${list}} ${CMAKE_CURRENT_BINARY_DIR}/units/${name}.cpp PARENT_SCOPE)
endfunction()
