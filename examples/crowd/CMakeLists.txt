# Built with Footpath, or alone against an installed one: cmake -S examples/crowd -B build/crowd
cmake_minimum_required(VERSION 3.21)
project(crowd LANGUAGES C)

if(PROJECT_IS_TOP_LEVEL)
  find_package(footpath 0.2 REQUIRED)
endif()
find_package(SDL2 2.0.22 REQUIRED)

# All that needs no window, for the tests too.
add_library(crowd-game STATIC
  game/detours.c game/game.c game/orders.c game/script.c game/traffic.c game/walking.c game/world.c
  trial/referee.c window/input.c window/layout.c)
target_include_directories(crowd-game PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_features(crowd-game PUBLIC c_std_11)
target_link_libraries(crowd-game PUBLIC footpath::footpath SDL2::SDL2)

# SDL2test has a small font.
add_executable(crowd main.c trial/trial.c window/draw.c window/window.c)
target_link_libraries(crowd PRIVATE SDL2::SDL2main SDL2::SDL2test crowd-game)

if(NOT PROJECT_IS_TOP_LEVEL)
  footpath_strict(crowd-game)
  footpath_strict(crowd)
  set_target_properties(crowd PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${footpath_BINARY_DIR})
endif()
