add_library(footpath-desk STATIC desk.c)
target_link_libraries(footpath-desk PUBLIC footpath-model footpath-scratch)

# Drives the whole editor but for its window, and reads the text that it draws.
add_library(footpath-user STATIC user.c)
target_link_libraries(footpath-user PUBLIC footpath-view footpath-scratch)
target_link_options(footpath-user INTERFACE LINKER:--wrap=text_draw)

foreach(library footpath-desk footpath-user)
  footpath_posix(${library})
  target_compile_definitions(${library} PRIVATE PROJECT_DIR="${footpath_SOURCE_DIR}")
  target_include_directories(${library} PUBLIC .)
endforeach()

# FOLDER/test_NAME.c becomes the test editor_NAME.
function(footpath_editor_tests folder)
  cmake_parse_arguments(EDITOR "" "" "LIBRARIES" ${ARGN})
  foreach(name ${EDITOR_UNPARSED_ARGUMENTS})
    footpath_test(editor_${name} SOURCES ${folder}/test_${name}.c LIBRARIES ${EDITOR_LIBRARIES})
  endforeach()
endfunction()

footpath_editor_tests(. monkey LIBRARIES footpath-desk footpath-view)
footpath_editor_tests(model editing edge_edits undo playback LIBRARIES footpath-desk)
footpath_editor_tests(model jobs LIBRARIES footpath-desk footpath-view)
footpath_editor_tests(files saving recovery LIBRARIES footpath-desk)
footpath_editor_tests(files interruptions released_state LIBRARIES footpath-user)
footpath_editor_tests(view text widgets LIBRARIES footpath-desk footpath-ui)
footpath_editor_tests(view color_cache long_paths LIBRARIES footpath-desk footpath-view)
footpath_editor_tests(view edges keyboard lessons layers dialogs panels screens LIBRARIES footpath-user)
footpath_editor_tests(routes ends facing goals links preparing flow rounds groups LIBRARIES footpath-user)
footpath_editor_tests(view exporting LIBRARIES footpath-desk footpath-user)
footpath_editor_tests(window typing LIBRARIES footpath-desk footpath-window)
footpath_editor_tests(window events LIBRARIES footpath-user footpath-window)
add_subdirectory(imports)

# The rest are of X11 and the shell. tests/windows has their like.
if(WIN32)
  return()
endif()

add_test(NAME editor_pictures
         COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/view/pictures.sh ${footpath_BINARY_DIR})
set_tests_properties(editor_pictures PROPERTIES TIMEOUT 180)

# Xlib and D-Bus keep memory until exit. The monkey looks for the editor's own leaks. Two xvfb-runs
# that start together can pick the same display.
function(footpath_display_test name)
  add_test(NAME editor_${name}
           COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset" ${ARGN})
  set_tests_properties(editor_${name} PROPERTIES
    TIMEOUT 180 RESOURCE_LOCK display ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endfunction()

footpath_display_test(window ${CMAKE_CURRENT_SOURCE_DIR}/window/window.sh ${footpath_BINARY_DIR})
footpath_display_test(desktop ${CMAKE_CURRENT_SOURCE_DIR}/window/desktop.sh ${footpath_BINARY_DIR})

add_executable(test_editor_clipboard window/test_clipboard.c)
footpath_posix(test_editor_clipboard)
target_link_libraries(test_editor_clipboard PRIVATE footpath-user footpath-window)
footpath_display_test(clipboard $<TARGET_FILE:test_editor_clipboard>)
