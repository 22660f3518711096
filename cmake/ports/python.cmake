# Chooses the libraries that the Python package links. Copies of its own, from Debian's sources, make
# a wheel that needs nothing from the system, and let pip install where their headers are missing.
option(FOOTPATH_OWN_LIBRARIES "Link copies of the libraries even if the system has them" OFF)
find_package(PkgConfig REQUIRED)
pkg_check_modules(SYSTEM QUIET jansson expat zlib libzstd libpng stb yaml-0.1)
find_program(APT apt-get)
if(FOOTPATH_OWN_LIBRARIES OR (APT AND NOT SYSTEM_FOUND))
  execute_process(COMMAND_ERROR_IS_FATAL ANY
    COMMAND ${CMAKE_CURRENT_LIST_DIR}/build-libraries python -DCMAKE_POSITION_INDEPENDENT_CODE=ON)
  set(own_libraries ${PROJECT_SOURCE_DIR}/build/python/libraries)
  set(ENV{PKG_CONFIG_LIBDIR} ${own_libraries}/lib/pkgconfig)
  set(ENV{PKG_CONFIG_PATH} "")
endif()
