# In a browser there is no SDL: the scenes get a front end of their own.
if(EMSCRIPTEN)
    add_subdirectory(web)
    return()
endif()

pliant_need_sdl2()
pliant_need_sdl2_image()
pliant_need_imgui()
pliant_need_stb()

file(GLOB testbed_sources CONFIGURE_DEPENDS testbed/*.cpp)
add_executable(pliant_testbed ${testbed_sources})
target_link_libraries(pliant_testbed PRIVATE pliant_scenes imgui::imgui stb::stb SDL2::SDL2 SDL2_image::SDL2_image)
target_compile_definitions(pliant_testbed PRIVATE SDL_MAIN_HANDLED)  # Or SDL would rename main on Windows.
set_target_properties(pliant_testbed PROPERTIES UNITY_BUILD ${PLIANT_UNITY})

add_executable(pliant_minimal minimal.cpp)
target_link_libraries(pliant_minimal PRIVATE pliant::compiled SDL2::SDL2)

# tutorial/CMakeLists.txt is for building it outside the checkout. Here it shares the solver that is built already.
add_executable(pliant_tutorial tutorial/main.cpp)
target_link_libraries(pliant_tutorial PRIVATE pliant::compiled pliant_warnings SDL2::SDL2)
