# api.json describes the public headers to each package. It takes a Python that has pycparser.
find_package(Python 3.9 REQUIRED COMPONENTS Interpreter)
file(GLOB headers CONFIGURE_DEPENDS ../engine/include/footpath/*.h ../level/include/footpath/*.h
  ${FOOTPATH_BINDING}/*.h)
set(api ${CMAKE_CURRENT_BINARY_DIR}/api.json)
add_custom_command(OUTPUT ${api}
  COMMAND Python::Interpreter ${CMAKE_CURRENT_SOURCE_DIR}/describe.py ${api} ${headers}
  DEPENDS describe.py ${headers} VERBATIM)
add_custom_target(footpath-api ALL DEPENDS ${api})

add_subdirectory(${FOOTPATH_BINDING})
