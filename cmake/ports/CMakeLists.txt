# The libraries that a port links, built from the sources that get-sources unpacked. The result is a
# prefix in the build folder: include/, lib/, lib/pkgconfig/, and notices/ with their licences.
# The small libraries are listed here by hand: their own builds spend longer probing a cross
# compiler than compiling, and giflib's cannot cross-compile at all.
cmake_minimum_required(VERSION 3.21)
project(footpath-libraries LANGUAGES C)

set(SOURCES "" CACHE PATH "The folder of unpacked source packages")
set(ZLIB "" CACHE PATH "The folder of zlib.h")
set(prefix ${PROJECT_BINARY_DIR})
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${prefix}/lib)
set(private ${prefix}/private)
include_directories(${prefix}/include ${private})
add_compile_options(-w)

# Tells pkg-config of a library.
function(announce name)
  cmake_parse_arguments(PC "" "CFLAGS" "LIBS" ${ARGN})
  list(JOIN PC_LIBS " " libs)
  file(CONFIGURE OUTPUT ${prefix}/lib/pkgconfig/${name}.pc CONTENT
"Name: ${name}
Description: ${name}
Version: 0
Cflags: -I${prefix}/include ${PC_CFLAGS}
Libs: -L${prefix}/lib ${libs}
")
endfunction()

function(notice name file)
  configure_file(${file} ${prefix}/notices/${name}.txt COPYONLY)
endfunction()

# library(NAME FOLDER FILES patterns... HEADERS files... [DEFINES...] [CFLAGS text] [LIBS flags...]):
# NAME is pkg-config's; CFLAGS and LIBS are what its users need besides.
function(library name folder)
  cmake_parse_arguments(LIB "" "CFLAGS" "FILES;HEADERS;DEFINES;LIBS" ${ARGN})
  list(TRANSFORM LIB_FILES PREPEND ${folder}/)
  list(TRANSFORM LIB_HEADERS PREPEND ${folder}/)
  file(GLOB files ${LIB_FILES})
  file(COPY ${LIB_HEADERS} DESTINATION ${prefix}/include)
  string(REGEX REPLACE "^lib" "" target ${name})
  add_library(${target} STATIC ${files})
  target_compile_definitions(${target} PRIVATE ${LIB_DEFINES})
  announce(${name} CFLAGS "${LIB_CFLAGS}" LIBS -l${target} ${LIB_LIBS})
endfunction()

set(json_inline inline)
foreach(feature long_long localeconv atomic_builtins sync_builtins)
  set(json_have_${feature} 1)
endforeach()
configure_file(${SOURCES}/jansson/src/jansson_config.h.in include/jansson_config.h @ONLY)
file(CONFIGURE OUTPUT ${private}/jansson_private_config.h CONTENT "")
# MinGW's printf is the standard one, so Microsoft's name for a long long only draws warnings.
file(READ ${SOURCES}/jansson/src/jansson.h text)
string(REPLACE I64d lld text "${text}")
file(CONFIGURE OUTPUT ${prefix}/include/jansson.h CONTENT "${text}" @ONLY)
library(jansson ${SOURCES}/jansson/src FILES *.c
  DEFINES HAVE_STDINT_H=1 HAVE_ATOMIC_BUILTINS=1 INITIAL_HASHTABLE_ORDER=3 __USE_MINGW_ANSI_STDIO=1)
notice(Jansson ${SOURCES}/jansson/LICENSE)

file(CONFIGURE OUTPUT ${private}/expat_config.h CONTENT "")
library(expat ${SOURCES}/expat/expat/lib FILES xmlparse.c xmlrole.c xmltok.c
  HEADERS expat.h expat_external.h CFLAGS -DXML_STATIC
  DEFINES XML_STATIC BYTEORDER=1234 XML_CONTEXT_BYTES=1024 XML_DTD XML_NS
          $<$<NOT:$<BOOL:${WIN32}>>:XML_DEV_URANDOM>)
notice(Expat ${SOURCES}/expat/expat/COPYING)

configure_file(${ZLIB}/zconf.h.in include/zconf.h COPYONLY)
library(zlib ${ZLIB} HEADERS zlib.h DEFINES HAVE_MEMCPY
  FILES adler32.c compress.c crc32.c deflate.c inffast.c inflate.c inftrees.c trees.c uncompr.c
        zutil.c)
file(READ ${ZLIB}/zlib.h text)
string(REGEX MATCH "Copyright[^*]*distribution[.]" text "${text}")
file(WRITE ${prefix}/notices/zlib.txt "${text}\n")

# Only tests compress, and optimising that half takes longer than all the other libraries.
library(libzstd ${SOURCES}/libzstd/lib FILES common/*.c decompress/*.c compress/*.c
  HEADERS zstd.h zstd_errors.h DEFINES ZSTD_DISABLE_ASM ZSTD_NO_INLINE DYNAMIC_BMI2=0 ZSTD_TRACE=0)
file(GLOB files ${SOURCES}/libzstd/lib/compress/*.c)
set_source_files_properties(${files} PROPERTIES COMPILE_OPTIONS -O0)
notice(Zstandard ${SOURCES}/libzstd/LICENSE)

configure_file(${SOURCES}/libpng1.6/scripts/pnglibconf.h.prebuilt include/pnglibconf.h COPYONLY)
library(libpng ${SOURCES}/libpng1.6 HEADERS png.h pngconf.h LIBS -lzlib
  DEFINES PNG_ARM_NEON_OPT=0
  FILES png.c pngerror.c pngget.c pngmem.c pngpread.c pngr*.c pngset.c pngtrans.c pngw*.c)
notice(libpng ${SOURCES}/libpng1.6/LICENSE)

file(CONFIGURE OUTPUT ${private}/stb.c CONTENT "#include <stb_image.h>\n")
file(COPY ${SOURCES}/libstb/stb_image.h DESTINATION ${prefix}/include)
library(stb ${private} FILES stb.c DEFINES STB_IMAGE_IMPLEMENTATION STBI_NO_STDIO STBI_NO_SIMD
  STBI_ONLY_JPEG STBI_ONLY_BMP STBI_ONLY_GIF)
notice(stb_image ${SOURCES}/libstb/LICENSE)

library(yaml-0.1 ${SOURCES}/libyaml FILES src/*.c HEADERS include/yaml.h CFLAGS -DYAML_DECLARE_STATIC
  DEFINES YAML_DECLARE_STATIC YAML_VERSION_MAJOR=0 YAML_VERSION_MINOR=2 YAML_VERSION_PATCH=0
          YAML_VERSION_STRING="0.2")
notice(LibYAML ${SOURCES}/libyaml/License)

library(libgif ${SOURCES}/giflib HEADERS gif_lib.h
  FILES dgif_lib.c egif_lib.c gif_err.c gif_hash.c gifalloc.c openbsd-reallocarray.c)
notice(GIFLIB ${SOURCES}/giflib/COPYING)

if(EMSCRIPTEN)
  # Otherwise cmocka defines uintptr_t a second time.
  set(own_types -D_UINTPTR_T_DEFINED)
endif()
library(cmocka ${SOURCES}/cmocka FILES src/cmocka.c HEADERS include/cmocka.h include/cmocka_private.h
  CFLAGS "${own_types}"
  DEFINES ${own_types} HAVE_INTTYPES_H HAVE_SIGNAL_H HAVE_STRINGS_H HAVE_SNPRINTF
          HAVE_VSNPRINTF HAVE_GCC_THREAD_LOCAL_STORAGE)

if(WIN32)
  include(Desktop.cmake)
endif()
