set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)

if(FOOTPATH_SANITIZE)
  add_compile_options(-fsanitize=${FOOTPATH_SANITIZE} -fno-sanitize-recover=all
                      -fno-omit-frame-pointer -g)
  add_link_options(-fsanitize=${FOOTPATH_SANITIZE})
endif()

if(FOOTPATH_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
  add_link_options(-fsanitize=fuzzer-no-link)
endif()

# Offers <platform/compiler.h>.
add_library(footpath-compiler INTERFACE)
target_include_directories(footpath-compiler INTERFACE ${PROJECT_SOURCE_DIR}/src/platform/include)
target_compile_definitions(footpath-compiler INTERFACE $<$<BOOL:${FOOTPATH_PLAIN_C}>:FP_PLAIN_C>)

# Code for an installed library, which exports only what <footpath/export.h> marks.
function(footpath_library_code target building_macro)
  footpath_strict(${target})
  if(EMSCRIPTEN)
    return()
  endif()
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:${building_macro}>)
  # Lets the library inline and directly call its own public functions.
  if(NOT WIN32)
    target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
  endif()
endfunction()

# In an archive a hidden symbol can still collide with a game's own. This replaces the list of
# objects in the named variable by one object, in which those symbols are local; the other arguments
# are the targets that make them. Objects for link-time optimisation have no symbols to change yet,
# and the bare linker knows only its own machine's objects.
function(footpath_hide_in_archive variable)
  get_directory_property(options COMPILE_OPTIONS)
  if(NOT BUILD_SHARED_LIBS AND CMAKE_EXECUTABLE_FORMAT STREQUAL ELF AND CMAKE_OBJCOPY
     AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT CMAKE_CROSSCOMPILING AND NOT CMAKE_CONFIGURATION_TYPES)
    string(TOUPPER "${CMAKE_BUILD_TYPE}" config)
    if(CMAKE_INTERPROCEDURAL_OPTIMIZATION OR CMAKE_INTERPROCEDURAL_OPTIMIZATION_${config}
       OR "${CMAKE_C_FLAGS} ${CMAKE_C_FLAGS_${config}} ${options}" MATCHES -flto)
      return()
    endif()
    set(joined ${CMAKE_CURRENT_BINARY_DIR}/joined${CMAKE_C_OUTPUT_EXTENSION})
    add_custom_command(OUTPUT ${joined}
      COMMAND ${CMAKE_LINKER} -r -o ${joined} ${${variable}}
      COMMAND ${CMAKE_OBJCOPY} --localize-hidden ${joined}
      DEPENDS ${ARGN} COMMAND_EXPAND_LISTS VERBATIM)
    set(${variable} ${joined} PARENT_SCOPE)
  endif()
endfunction()

# An installed library made of objects: static, or with BUILD_SHARED_LIBS shared. Before 1.0 a
# struct may change, so the soname has the minor version.
function(footpath_public_library target)
  add_library(${target} ${ARGN})
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE C
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
endfunction()

# The warnings for a target in src/.
function(footpath_strict target)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W3 /utf-8 $<$<BOOL:${FOOTPATH_WERROR}>:/WX>)
    return()
  endif()
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
    -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla $<$<BOOL:${FOOTPATH_WERROR}>:-Werror>)
  if(MINGW)
    # Its isinf and isfinite have a branch for floats, which is warned of though it is not taken.
    target_compile_options(${target} PRIVATE -Wno-float-conversion)
  endif()
endfunction()

# The engine is plain C; all that stands on it may use POSIX.
function(footpath_posix target)
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
endfunction()

# A static library for our own programs, whose objects also go into the level library.
function(footpath_level_part target)
  footpath_library_code(${target} FP_BUILDING_LEVEL)
endfunction()
