# Gives pliant_compiled a second build of the step, which it picks where the processor has AVX2.
option(PLIANT_RUNTIME_AVX2 "Have pliant::compiled use AVX2 where it finds it. It then takes longer to build" ON)

include(CheckCXXSourceCompiles)
check_cxx_source_compiles([[
    #if !defined(__x86_64__) || !defined(__ELF__) || defined(__AVX2__) || defined(PLIANT_NO_SIMD)
    #error
    #endif
    int main() { return __builtin_cpu_supports("avx2"); }]] PLIANT_CAN_ADD_AVX2)
if(NOT (PLIANT_RUNTIME_AVX2 AND PLIANT_CAN_ADD_AVX2 AND CMAKE_OBJCOPY))
    return()
endif()

add_library(pliant_avx2 OBJECT step_avx2.cpp)
target_link_libraries(pliant_avx2 PRIVATE pliant::pliant)
target_compile_definitions(pliant_avx2 PRIVATE $<TARGET_PROPERTY:pliant_compiled,COMPILE_DEFINITIONS>)
target_compile_options(pliant_avx2 PRIVATE $<TARGET_PROPERTY:pliant_compiled,COMPILE_OPTIONS> -mavx2 -fno-lto
                       $<$<CXX_COMPILER_ID:GNU>:-fno-gnu-unique> $<$<CXX_COMPILER_ID:Clang>:-fno-addrsig>)
set_target_properties(pliant_avx2 PROPERTIES POSITION_INDEPENDENT_CODE ON UNITY_BUILD OFF)

# The linker keeps one copy of each inline function. Those with AVX2 are made local, so that nothing else gets them.
set(object ${CMAKE_CURRENT_BINARY_DIR}/step_avx2$<CONFIG>.o)
add_custom_command(OUTPUT ${object} DEPENDS pliant_avx2 $<TARGET_OBJECTS:pliant_avx2> VERBATIM
    COMMAND ${CMAKE_OBJCOPY} --remove-section=.group --wildcard --keep-global-symbol=_ZN6pliant*step_avx2*
            --keep-global-symbol=_ZN6pliant*reserve_avx2* $<TARGET_OBJECTS:pliant_avx2> ${object})
target_sources(pliant_compiled PRIVATE ${object})
set_source_files_properties(step.cpp PROPERTIES COMPILE_DEFINITIONS PLIANT_RUNTIME_AVX2)
