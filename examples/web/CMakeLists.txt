# The demos for a browser. The target pliant_site leaves a static folder in site/ of the build folder.

# Every browser that has the vectors has the other two as well.
set(features -msimd128 -mnontrapping-fptoint -mbulk-memory)
target_compile_options(pliant_compiled PUBLIC ${features} -ffp-contract=off)
set_target_properties(pliant_compiled PROPERTIES POSITION_INDEPENDENT_CODE OFF)

add_executable(pliant_web module/descriptions.cpp module/exports.cpp)
target_link_libraries(pliant_web PRIVATE pliant_scenes)
target_link_options(pliant_web PRIVATE --no-entry ${features} -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
                    -sFILESYSTEM=0 -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=5MB -sEXPORTED_RUNTIME_METHODS=ccall)
set_target_properties(pliant_web PROPERTIES OUTPUT_NAME pliant SUFFIX .mjs UNITY_BUILD ${PLIANT_UNITY})

find_program(PLIANT_NODE NAMES node nodejs REQUIRED)  # Emscripten needs it too.
add_custom_target(pliant_site ALL VERBATIM
    COMMAND ${PLIANT_NODE} ${CMAKE_CURRENT_SOURCE_DIR}/assemble.mjs $<TARGET_FILE:pliant_web>
            ${PROJECT_BINARY_DIR}/site)
