# The toolchain for the browser: Debian's Emscripten and the libraries of build-libraries.
include(/usr/share/emscripten/cmake/Modules/Platform/Emscripten.cmake)
get_filename_component(libraries ${CMAKE_CURRENT_LIST_DIR}/../../build/web/libraries ABSOLUTE)
set(ENV{PKG_CONFIG_LIBDIR} ${libraries}/lib/pkgconfig)
set(ENV{PKG_CONFIG_PATH} "")
list(APPEND CMAKE_FIND_ROOT_PATH ${libraries})
set(CMAKE_C_FLAGS_INIT -msimd128)

# emcc takes longer to start than clang does to compile most files, so it only links.
if(NOT DEFINED CACHE{FOOTPATH_WEB_CLANG})
  execute_process(COMMAND em-config LLVM_ADD_VERSION OUTPUT_VARIABLE version
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND emcc --cflags OUTPUT_VARIABLE flags
                  OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
  set(FOOTPATH_WEB_CLANG "clang-${version} ${flags}" CACHE INTERNAL "The command that emcc runs")
endif()
set(CMAKE_C_COMPILE_OBJECT
    "${FOOTPATH_WEB_CLANG} <DEFINES> <INCLUDES> <FLAGS> -o <OBJECT> -c <SOURCE>")
