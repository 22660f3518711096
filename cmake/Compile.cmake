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

# Offers <platform/compiler.h>. An installed library links it as $<BUILD_INTERFACE:...>.
add_library(footpath-compiler INTERFACE)
target_include_directories(footpath-compiler INTERFACE ${PROJECT_SOURCE_DIR}/src/platform/include)
target_compile_definitions(footpath-compiler INTERFACE $<$<BOOL:${FOOTPATH_PLAIN_C}>:FP_PLAIN_C>)

# An installed library, static or with BUILD_SHARED_LIBS shared, that exports only what
# <footpath/export.h> marks. Before 1.0 a struct may grow, so the soname has the minor version.
function(footpath_public_library target building_macro)
  set_target_properties(${target} PROPERTIES
    POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden DEFINE_SYMBOL ${building_macro}
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR}.${PROJECT_VERSION_MINOR})
  # Lets the library inline and directly call its own public functions.
  target_compile_options(${target} PRIVATE $<$<C_COMPILER_ID:GNU,Clang>:-fno-semantic-interposition>)
endfunction()

# The warnings for a target in src/.
function(footpath_strict target)
  target_compile_options(${target} PRIVATE
    -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wstrict-prototypes -Wmissing-prototypes
    -Wcast-qual -Wwrite-strings -Wformat=2 -Wundef -Wvla $<$<BOOL:${FOOTPATH_WERROR}>:-Werror>)
endfunction()

# The engine is plain C; all that stands on it may use POSIX.
function(footpath_posix target)
  target_compile_definitions(${target} PRIVATE _XOPEN_SOURCE=700)
endfunction()

# A static library for our own programs, whose objects also go into the level library.
function(footpath_level_part target)
  set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)
  target_compile_definitions(${target} PRIVATE $<$<BOOL:${BUILD_SHARED_LIBS}>:FP_BUILDING_LEVEL>)
  footpath_strict(${target})
endfunction()
