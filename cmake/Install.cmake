# What `cmake --install` and CPack deliver. No installed file holds the prefix, so it can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/footpath)
set(data_dir ${CMAKE_INSTALL_DATADIR}/footpath)
set(origin "$<IF:$<PLATFORM_ID:Darwin>,@loader_path,$ORIGIN>")

# Lets an installed program or library find the shared libraries installed with it, unless a
# packager has set CMAKE_INSTALL_RPATH.
function(footpath_find_installed_libraries target from)
  if(BUILD_SHARED_LIBS AND NOT DEFINED CMAKE_INSTALL_RPATH)
    file(RELATIVE_PATH to_libraries ${from} ${CMAKE_INSTALL_FULL_LIBDIR})
    set_target_properties(${target} PROPERTIES INSTALL_RPATH "${origin}/${to_libraries}")
  endif()
endfunction()

# A game that fetches shared libraries needs them installed with it, and must find them from its bin/.
if(BUILD_SHARED_LIBS AND NOT PROJECT_IS_TOP_LEVEL)
  foreach(target footpath footpath-level)
    if(TARGET ${target})
      footpath_find_installed_libraries(${target} ${CMAKE_INSTALL_FULL_LIBDIR})
      install(TARGETS ${target} RUNTIME LIBRARY NAMELINK_SKIP)
    endif()
  endforeach()
  if(NOT DEFINED CMAKE_INSTALL_RPATH)
    file(RELATIVE_PATH to_libraries ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_LIBDIR})
    set(CMAKE_INSTALL_RPATH "${origin}/${to_libraries}" PARENT_SCOPE)
  endif()
endif()

if(NOT FOOTPATH_INSTALL)
  return()
endif()

# Installs a library with its headers, its CMake target and its .pc file.
# Only a static library needs its users to link `static_requires`.
function(footpath_install_library target folder description requires static_requires)
  footpath_find_installed_libraries(${target} ${CMAKE_INSTALL_FULL_LIBDIR})
  install(TARGETS ${target} EXPORT ${target})
  install(EXPORT ${target} NAMESPACE footpath:: FILE ${target}-targets.cmake
          DESTINATION ${package_dir})
  install(DIRECTORY src/${folder}/include/footpath TYPE INCLUDE)
  file(RELATIVE_PATH pc_to_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  if(static_requires AND NOT BUILD_SHARED_LIBS)
    string(APPEND requires ", ${static_requires}")
  endif()
  configure_file(cmake/library.pc.in ${target}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

footpath_install_library(footpath engine "${PROJECT_DESCRIPTION}" "" "")
write_basic_package_version_file(footpath-config-version.cmake COMPATIBILITY SameMajorVersion)
configure_file(cmake/footpath-config.cmake.in footpath-config.cmake @ONLY)
install(FILES ${PROJECT_BINARY_DIR}/footpath-config.cmake
              ${PROJECT_BINARY_DIR}/footpath-config-version.cmake DESTINATION ${package_dir})

install(FILES LICENSE DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/footpath RENAME copyright)
install(FILES CHANGELOG.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/footpath)

if(TARGET footpath-level)
  footpath_install_library(footpath-level level "Level files for Footpath"
    "footpath = ${PROJECT_VERSION}" "jansson, expat, zlib, libzstd, libpng, stb, yaml-0.1")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "pkg-config, libjansson-dev, libexpat1-dev, zlib1g-dev, libzstd-dev, libpng-dev, libstb-dev, libyaml-dev, tiled")
endif()

if(TARGET footpath-cli)
  footpath_find_installed_libraries(footpath-cli ${CMAKE_INSTALL_FULL_BINDIR})
  install(TARGETS footpath-cli)
  install(FILES docs/man/footpath-cli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(DIRECTORY levels DESTINATION ${data_dir})
endif()

if(TARGET footpath-editor)
  footpath_find_installed_libraries(footpath-editor ${CMAKE_INSTALL_FULL_BINDIR})
  install(TARGETS footpath-editor)
  install(FILES docs/man/footpath.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(DIRECTORY assets DESTINATION ${data_dir} PATTERN *.desktop EXCLUDE PATTERN *.ico EXCLUDE)
  install(FILES assets/footpath.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES assets/footpath.svg
          DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  install(FILES assets/footpath.png
          DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/128x128/apps)
  # dpkg-shlibdeps finds the libraries, but cannot know of the fonts.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS "fonts-inter, fonts-material-design-icons-iconfont")
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Footpath contributors <footpath@footpath.invalid>"
      CACHE STRING "Maintainer of the package")
  set(CPACK_PACKAGE_DESCRIPTION
"An editor that shows A* step by step on square and hex maps, a command-line
program that solves and checks levels, and the C library that both run on.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
  set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
  set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/DebianDocs.cmake)
  include(CPack)
endif()
