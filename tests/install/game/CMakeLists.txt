# A game that uses Footpath, installed or fetched from REPOSITORY. The sources are in EXAMPLES.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(REPOSITORY)
  include(FetchContent)
  FetchContent_Declare(footpath GIT_REPOSITORY ${REPOSITORY} GIT_TAG main)
  FetchContent_MakeAvailable(footpath)
else()
  find_package(footpath 0.1 REQUIRED ${COMPONENTS})
endif()

add_executable(game ${EXAMPLES}/game.c)
target_link_libraries(game PRIVATE footpath::footpath)
install(TARGETS game)

if(COMPONENTS)
  add_executable(load ${EXAMPLES}/load.c)
  target_link_libraries(load PRIVATE footpath::level)
endif()
