# Precompiled headers for the checks that run the compiler many times.

# pliant_precompile(<name> <flag>...)
# Adds the fixture <name>, which precompiles pliant/<name>.hpp, and sets precompiled_<name> to the flag that uses it.
function(pliant_precompile name)
    set(stub ${CMAKE_CURRENT_BINARY_DIR}/precompiled/${name}.hpp)
    file(CONFIGURE OUTPUT ${stub} CONTENT "#include <pliant/${name}.hpp>\n")
    add_test(NAME "pliant/${name}.hpp precompiles"
             COMMAND ${CMAKE_CXX_COMPILER} ${flags} ${ARGN} -xc++-header ${stub} -o ${stub}.gch)
    set_tests_properties("pliant/${name}.hpp precompiles" PROPERTIES FIXTURES_SETUP ${name})
    set(precompiled_${name} -include${stub} PARENT_SCOPE)
endfunction()

# Sets <result> to the headers that include <header>, directly or through others.
function(pliant_find_includers result header)
    set(found "")
    set(pending ${includers_of_${header}})
    while(pending)
        list(POP_BACK pending next)
        if(NOT next IN_LIST found)
            list(APPEND found ${next})
            list(APPEND pending ${includers_of_${next}})
        endif()
    endwhile()
    set(${result} ${found} PARENT_SCOPE)
endfunction()
