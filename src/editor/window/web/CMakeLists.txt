# The page's boundary, in place of the folder above and of main.c.
add_executable(footpath-program events.c page.c rasterizer.c)
set_target_properties(footpath-program PROPERTIES
  OUTPUT_NAME program RUNTIME_OUTPUT_DIRECTORY ${footpath_BINARY_DIR})
target_link_libraries(footpath-program PRIVATE footpath-view)
footpath_strict(footpath-program)

file(GLOB embedded CONFIGURE_DEPENDS
  ${footpath_SOURCE_DIR}/levels/* ${footpath_SOURCE_DIR}/assets/themes/*)
set_property(TARGET footpath-program PROPERTY LINK_DEPENDS
  ${embedded} ${CMAKE_CURRENT_SOURCE_DIR}/library.js)
target_link_options(footpath-program PRIVATE
  --no-entry -sMODULARIZE -sEXPORT_NAME=createProgram -sENVIRONMENT=web -sDYNAMIC_EXECUTION=0
  -sEXPORTED_FUNCTIONS=_malloc,_free -Wl,--wrap=fp_filepath_beside
  -sEXPORTED_RUNTIME_METHODS=FS,UTF8ToString,stringToUTF8,lengthBytesUTF8
  --js-library=${CMAKE_CURRENT_SOURCE_DIR}/library.js
  "SHELL:--embed-file \"${footpath_SOURCE_DIR}/levels@/data/levels\""
  "SHELL:--embed-file \"${footpath_SOURCE_DIR}/assets/themes@/data/assets/themes\"")

include(${footpath_SOURCE_DIR}/cmake/Notices.cmake)
set(notices ${footpath_BINARY_DIR}/NOTICES.txt)
footpath_write_notices(${notices} ${footpath_BINARY_DIR}/libraries
  "Emscripten, with its C library" /usr/share/doc/emscripten/copyright)

file(GLOB scripts CONFIGURE_DEPENDS scripts/*.js)
set(page ${footpath_BINARY_DIR}/footpath.html)
add_custom_command(OUTPUT ${page}
  COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/assemble ${footpath_BINARY_DIR} ${page}
  DEPENDS footpath-program assemble page.html ${notices} ${scripts} VERBATIM)
add_custom_target(footpath-page ALL DEPENDS ${page})
