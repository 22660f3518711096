# What `cmake --install` and CPack deliver. No installed file holds the prefix, so it can be moved.
include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/footpath)
set(data_dir ${CMAKE_INSTALL_DATADIR}/footpath)

# Installs a library with its headers, its CMake target and its .pc file.
function(footpath_install_library target folder description requires)
  install(TARGETS ${target} EXPORT ${target})
  install(EXPORT ${target} NAMESPACE footpath:: FILE ${target}-targets.cmake
          DESTINATION ${package_dir})
  install(DIRECTORY src/${folder}/include/footpath TYPE INCLUDE)
  file(RELATIVE_PATH pc_to_includes ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
       ${CMAKE_INSTALL_FULL_INCLUDEDIR})
  configure_file(cmake/library.pc.in ${target}.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/${target}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
endfunction()

footpath_install_library(footpath engine "${PROJECT_DESCRIPTION}" "")
write_basic_package_version_file(footpath-config-version.cmake COMPATIBILITY SameMinorVersion)
install(FILES cmake/footpath-config.cmake
              ${PROJECT_BINARY_DIR}/footpath-config-version.cmake DESTINATION ${package_dir})

if(TARGET footpath-level)
  footpath_install_library(footpath-level level "Level files for Footpath"
    "footpath = ${PROJECT_VERSION}, jansson, expat, zlib, libzstd, libpng")
  set(CPACK_DEBIAN_PACKAGE_SUGGESTS
      "pkg-config, libjansson-dev, libexpat1-dev, zlib1g-dev, libzstd-dev, libpng-dev, tiled")
endif()

if(TARGET footpath-cli)
  install(TARGETS footpath-cli)
  install(FILES docs/man/footpath-cli.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(DIRECTORY levels DESTINATION ${data_dir})
endif()

if(TARGET footpath-editor)
  install(TARGETS footpath-editor)
  install(FILES docs/man/footpath.1 DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  install(DIRECTORY assets DESTINATION ${data_dir} PATTERN *.desktop EXCLUDE)
  install(FILES assets/footpath.desktop DESTINATION ${CMAKE_INSTALL_DATADIR}/applications)
  install(FILES assets/footpath.svg
          DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps)
  install(FILES assets/footpath.png
          DESTINATION ${CMAKE_INSTALL_DATADIR}/icons/hicolor/128x128/apps)
  # dpkg-shlibdeps finds the libraries, but cannot know of the font.
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-inter)
endif()

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_PACKAGE_CONTACT "The Footpath project" CACHE STRING "Maintainer of the package")
  set(CPACK_PACKAGE_DESCRIPTION
"An editor that shows A* step by step on square and hex maps, a command-line
program that solves and checks levels, and the C library that both run on.")
  set(CPACK_STRIP_FILES ON)
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  include(CPack)
endif()
