enable_language(C)  # For Chipmunk2D, where it has to be fetched.
pliant_need_benchmark()
pliant_need_chipmunk()
find_package(box2d 2.4 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
list(FILTER sources EXCLUDE REGEX "/fixed_point.cpp$")
add_library(pliant_bench_peers INTERFACE)
target_include_directories(pliant_bench_peers INTERFACE ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(pliant_bench_peers INTERFACE benchmark::benchmark chipmunk::chipmunk box2d::box2d)

add_executable(pliant_bench ${sources})
target_link_libraries(pliant_bench PRIVATE pliant_bench_peers pliant_scenes pliant_dev)

# The same program with the trials of fixed point added. It is slow to compile, so it too must be asked for.
add_executable(pliant_bench_fixed EXCLUDE_FROM_ALL fixed_point.cpp ${sources})
pliant_add_instance(pliant_bench_fixed_library pliant::Fixed REST_FLAGS ${pliant_unoptimized})
# The linker keeps the first copy of an inline function, which must be the step's optimized one.
target_link_libraries(pliant_bench_fixed PRIVATE pliant_bench_fixed_library_step)
target_link_libraries(pliant_bench_fixed PRIVATE pliant_bench_fixed_library pliant_bench_peers pliant_scenes pliant_dev)

set_target_properties(pliant_bench PROPERTIES UNITY_BUILD ${PLIANT_UNITY})
# Alone, so that the compiler treats it as it would in a program of its own.
set_source_files_properties(peers/textbook_sheet.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
