# Built with Footpath, or alone against an installed one: cmake -S examples/crowd -B build/crowd
cmake_minimum_required(VERSION 3.21)
project(crowd LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  find_package(footpath 0.3 REQUIRED)
endif()
find_package(SDL2 2.0.22 REQUIRED)

# SDL2test has a small font.
add_executable(crowd game.c main.c)
target_compile_features(crowd PRIVATE c_std_11)
target_link_libraries(crowd PRIVATE footpath::footpath SDL2::SDL2main SDL2::SDL2test SDL2::SDL2)

if(NOT PROJECT_IS_TOP_LEVEL)
  footpath_strict(crowd)
  set_target_properties(crowd PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${footpath_BINARY_DIR})
endif()
