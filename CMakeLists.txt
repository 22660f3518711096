cmake_minimum_required(VERSION 3.21)

file(STRINGS src/engine/include/footpath/version.h version REGEX "define FP_VERSION_[A-Z]+ [0-9]+$")
string(REGEX MATCHALL "[0-9]+" version "${version}")
list(JOIN version . version)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS src/engine/include/footpath/version.h)

project(footpath VERSION ${version} LANGUAGES C
        DESCRIPTION "Exact pathfinding for units of any footprint, on squares and hexes")

# A game that fetches Footpath gets the engine alone, unless it asks for more.
option(FOOTPATH_LEVELS "Build the level library and footpath-cli" ${PROJECT_IS_TOP_LEVEL})
option(FOOTPATH_EDITOR "Build the editor (needs FOOTPATH_LEVELS)" ${PROJECT_IS_TOP_LEVEL})
option(FOOTPATH_TESTS "Build the tests, if cmocka is installed" ${PROJECT_IS_TOP_LEVEL})
option(FOOTPATH_INSTALL "Add the rules that install and package Footpath" ${PROJECT_IS_TOP_LEVEL})
option(FOOTPATH_FUZZ "Build a libFuzzer program for each reader (needs clang)" OFF)
option(FOOTPATH_PLAIN_C "Use the standard C twin of every vector instruction and builtin" OFF)
option(FOOTPATH_WERROR "Treat warnings in src/ as errors" OFF)
set(FOOTPATH_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined or thread")

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  option(BUILD_SHARED_LIBS "Build the two libraries shared, not static" OFF)
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

include(GNUInstallDirs)
include(cmake/Compile.cmake)

add_subdirectory(src/engine)
if(FOOTPATH_LEVELS)
  find_package(PkgConfig REQUIRED)
  find_package(Threads REQUIRED)
  pkg_check_modules(JANSSON REQUIRED IMPORTED_TARGET GLOBAL jansson)
  add_subdirectory(src/platform)
  add_subdirectory(src/level)
  add_subdirectory(src/formats)
  add_subdirectory(src/cli)
  if(FOOTPATH_EDITOR)
    add_subdirectory(src/editor)
  endif()
endif()

if(FOOTPATH_INSTALL)
  include(cmake/Install.cmake)
endif()

if(FOOTPATH_LEVELS AND (FOOTPATH_FUZZ OR FOOTPATH_TESTS))
  add_subdirectory(tests/fuzz)
endif()

if(FOOTPATH_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
