# Where the compiler can, the step is denied the floating-point registers.
pliant_add_instance(pliant_fixed pliant::Fixed STEP_FLAGS ${pliant_little_optimized} -fno-exceptions
                    REST_FLAGS ${pliant_unoptimized})
if(CMAKE_SYSTEM_PROCESSOR MATCHES "x86_64|amd64|aarch64")
    target_compile_options(pliant_fixed_step PRIVATE -mgeneral-regs-only)
    # Any floating-point operation is then an error, or a call to a routine such as __mulsf3, __floatdidf or sqrt.
    add_test(NAME "fixed: the step has no floating-point operation"
             COMMAND ${CMAKE_NM} $<TARGET_OBJECTS:pliant_fixed_step>)
    set_tests_properties("fixed: the step has no floating-point operation" PROPERTIES
        PASS_REGULAR_EXPRESSION "detail4stepINS_5FixedEEE"
        FAIL_REGULAR_EXPRESSION " U (__[a-z]+[sdxt]f([sdt]i|[0-9])?|(sqrt|floor|ceil|fabs|hypot)[fl]?)\n")
endif()

# The very objects of the torture and demo tests, with each step sent to twin.cpp.
add_executable(pliant_tests_fixed twin.cpp world_test.cpp)
add_dependencies(pliant_tests_fixed pliant_tests)
set(borrowed "$<FILTER:$<TARGET_OBJECTS:pliant_tests>,INCLUDE,tests.dir/[./]*(${borrowed_files})>")
target_link_options(pliant_tests_fixed PRIVATE ${borrowed}
                    LINKER:--wrap=_ZN6pliant6detail4stepIfEEvRNS0_6EngineIT_EERNS0_5StateIS3_EE)
set_property(TARGET pliant_tests_fixed PROPERTY LINK_DEPENDS $<TARGET_FILE:pliant_tests>)
target_link_libraries(pliant_tests_fixed PRIVATE pliant_test_main pliant_scenes pliant_dev pliant_fixed)
target_compile_options(pliant_tests_fixed PRIVATE ${pliant_unoptimized})

option(PLIANT_TEST_FIXED_FULLY "Also run the slow scenes in fixed point, which takes two minutes" OFF)
set(cases bullet head-on overlap spike stiff "wrecking ball")
list(TRANSFORM cases APPEND ":*Euler>")
list(APPEND cases "demo burst*" "demo integrators*" "demo *torus*" "demo string*" "a *" "bodies *")
if(PLIANT_TEST_FIXED_FULLY)
    list(APPEND cases "demo *" "crush:*Euler>" "heavy:*Euler>" "slope:*Euler>" "stack:*Euler>")
endif()
list(JOIN cases "," cases)
pliant_add_cases(pliant_tests_fixed "fixed: " "*" "${cases}")
