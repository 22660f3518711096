# cmake -DENGINE=src/engine -P layers.cmake: checks that the engine's includes point one way, and
# that only moves/ reads the bitmaps and the rules that say what a legal move is.
cmake_minimum_required(VERSION 3.21)

# A file may include its own part and those before it. The other top-level files come last.
set(parts base queues map moves prepare search explain crowd traffic)

function(find_part path result)
  string(REGEX MATCH "^[a-z_]+" name "${path}")
  list(FIND parts "${name}" place)
  if(place EQUAL -1 AND path MATCHES "/")
    message(SEND_ERROR "${path}: its folder is not in the list of parts in layers.cmake")
  elseif(place EQUAL -1)
    list(LENGTH parts place)
  endif()
  set(${result} ${place} PARENT_SCOPE)
endfunction()

function(forbid path pattern reason)
  file(STRINGS "${ENGINE}/${path}" lines REGEX "${pattern}")
  if(lines)
    message(SEND_ERROR "${path} ${reason}: ${lines}")
  endif()
endfunction()

get_filename_component(ENGINE "${ENGINE}" ABSOLUTE)
file(GLOB_RECURSE sources RELATIVE "${ENGINE}" "${ENGINE}/*.c" "${ENGINE}/*.h")
list(FILTER sources EXCLUDE REGEX "^include/")
if(NOT "moves/fit.h" IN_LIST sources)
  message(FATAL_ERROR "${ENGINE} is not the engine's folder")
endif()

foreach(path IN LISTS sources)
  find_part("${path}" own)
  file(STRINGS "${ENGINE}/${path}" includes REGEX "^#include \"")
  foreach(line IN LISTS includes)
    string(REGEX REPLACE "^#include \"([^\"]*)\".*" "\\1" header "${line}")
    find_part("${header}" other)
    if(other GREATER own)
      message(SEND_ERROR "${path} includes ${header}, which comes after it")
    endif()
  endforeach()

  if(NOT path MATCHES "^moves/")
    forbid("${path}" "(->|\\.)fit([^a-z_]|$)|(^|[^a-z_])(fp_)?fit_|FIT_|moves/fit\\.h"
      "reads what is private to moves/")
    # An explanation changes these rules in a unit's definition, to try the route again.
    if(NOT path MATCHES "^explain/(cause|explain)\\.c$")
      forbid("${path}" "rules(\\.|->)(corners|moves)|(\\.|->)(facing|turn_run)"
        "reads a rule of movement, where it should ask for a trait")
    endif()
  endif()
endforeach()
