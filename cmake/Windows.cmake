# What makes the two programs into Windows programs, and the zip that holds them.
include(cmake/Notices.cmake)
enable_language(RC)

configure_file(src/platform/windows/program.rc.in program.rc @ONLY)
add_library(footpath-resources OBJECT ${PROJECT_BINARY_DIR}/program.rc)
set_source_files_properties(${PROJECT_BINARY_DIR}/program.rc PROPERTIES OBJECT_DEPENDS
  "${PROJECT_SOURCE_DIR}/src/platform/windows/program.manifest;${PROJECT_SOURCE_DIR}/assets/footpath.ico")

# Gives a program the icon, the stack that it has on Linux, and the manifest, which makes its text
# UTF-8 and keeps Windows from stretching its window.
function(footpath_windows_program target)
  target_sources(${target} PRIVATE $<TARGET_OBJECTS:footpath-resources>)
  target_link_options(${target} PRIVATE LINKER:--stack,8388608)
endfunction()

footpath_windows_program(footpath-cli)
# No shell on Windows expands *.json, so the C library must.
execute_process(COMMAND ${CMAKE_C_COMPILER} -print-file-name=CRT_glob.o
                OUTPUT_VARIABLE wildcards OUTPUT_STRIP_TRAILING_WHITESPACE)
target_link_libraries(footpath-cli PRIVATE ${wildcards})

if(NOT TARGET footpath-editor)
  return()
endif()

footpath_windows_program(footpath-editor)
set_target_properties(footpath-editor PROPERTIES WIN32_EXECUTABLE ON)
file(COPY /usr/share/fonts/opentype/inter/Inter-Regular.otf
          /usr/share/fonts/opentype/inter/Inter-SemiBold.otf
          /usr/share/fonts/truetype/material-design-icons-iconfont/MaterialIcons-Regular.ttf
     DESTINATION ${PROJECT_BINARY_DIR}/share/footpath/fonts FOLLOW_SYMLINK_CHAIN)
footpath_write_notices(${PROJECT_BINARY_DIR}/NOTICES.txt ${FOOTPATH_LIBRARIES}
  "The MinGW-w64 runtime" /usr/share/doc/mingw-w64-common/copyright)

set(name footpath-${PROJECT_VERSION}-windows)
set(run ${CMAKE_COMMAND} -E)
add_custom_target(footpath-zip ALL
  COMMAND ${run} rm -rf ${name}
  COMMAND ${run} copy_directory share/footpath/fonts ${name}/share/footpath/fonts
  COMMAND ${run} copy_directory ${PROJECT_SOURCE_DIR}/assets ${name}/share/footpath/assets
  COMMAND ${run} copy_directory ${PROJECT_SOURCE_DIR}/levels ${name}/share/footpath/levels
  COMMAND ${run} rm ${name}/share/footpath/assets/footpath.desktop
  COMMAND ${run} copy ${PROJECT_SOURCE_DIR}/LICENSE ${name}/LICENSE.txt
  COMMAND ${run} copy NOTICES.txt ${name}
  COMMAND ${CMAKE_STRIP} -o ${name}/footpath.exe $<TARGET_FILE:footpath-editor>
  COMMAND ${CMAKE_STRIP} -o ${name}/footpath-cli.exe $<TARGET_FILE:footpath-cli>
  COMMAND ${run} tar cf ${name}.zip --format=zip ${name}
  COMMAND ${run} rm -rf ${name}
  DEPENDS footpath-editor footpath-cli VERBATIM)
