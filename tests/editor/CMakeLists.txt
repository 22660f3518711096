foreach(name painting watching filing overwriting second_copy)
  footpath_test(editor_${name} SOURCES test_${name}.c LIBRARIES footpath-desk)
endforeach()
footpath_test(editor_widgets SOURCES test_widgets.c LIBRARIES footpath-desk footpath-ui)
footpath_test(editor_text SOURCES test_text.c LIBRARIES footpath-scratch footpath-ui)
footpath_test(editor_typing SOURCES test_typing.c LIBRARIES footpath-desk footpath-window)
foreach(name coloring exporting monkey jobs)
  footpath_test(editor_${name} SOURCES test_${name}.c LIBRARIES footpath-desk footpath-view)
endforeach()

add_library(footpath-desk STATIC desk.c)
footpath_posix(footpath-desk)
target_compile_definitions(footpath-desk PRIVATE PROJECT_DIR="${footpath_SOURCE_DIR}")
target_link_libraries(footpath-desk PUBLIC footpath-model footpath-scratch)

# These drive the whole editor but for its window, and read the text that it draws.
foreach(name keyboard lessons layers dialogs panels picture_dialog interruptions released_state)
  footpath_test(editor_${name} SOURCES test_${name}.c LIBRARIES footpath-user)
endforeach()
foreach(name facing goals links preparing flow)
  footpath_test(editor_${name} SOURCES routes/test_${name}.c LIBRARIES footpath-user)
endforeach()
footpath_test(editor_events SOURCES test_events.c LIBRARIES footpath-user footpath-window)

add_library(footpath-user STATIC user.c)
footpath_posix(footpath-user)
target_compile_definitions(footpath-user PRIVATE PROJECT_DIR="${footpath_SOURCE_DIR}")
target_link_libraries(footpath-user PUBLIC footpath-view footpath-scratch)
target_include_directories(footpath-user PUBLIC .)
target_link_options(footpath-user INTERFACE LINKER:--wrap=text_draw)

# The rest are of X11 and the shell. tests/windows has their like.
if(WIN32)
  return()
endif()

add_test(NAME editor_pictures COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/pictures.sh ${footpath_BINARY_DIR})
set_tests_properties(editor_pictures PROPERTIES TIMEOUT 180)

# Xlib and D-Bus keep memory until exit. The monkey looks for the editor's own leaks. Two xvfb-runs
# that start together can pick the same display.
function(footpath_display_test name)
  add_test(NAME editor_${name}
           COMMAND xvfb-run --auto-servernum "--server-args=-screen 0 1280x720x24 -noreset" ${ARGN})
  set_tests_properties(editor_${name} PROPERTIES
    TIMEOUT 180 RESOURCE_LOCK display ENVIRONMENT ASAN_OPTIONS=detect_leaks=0)
endfunction()

footpath_display_test(window ${CMAKE_CURRENT_SOURCE_DIR}/window.sh ${footpath_BINARY_DIR})
footpath_display_test(desktop ${CMAKE_CURRENT_SOURCE_DIR}/desktop.sh ${footpath_BINARY_DIR})

add_executable(test_editor_clipboard test_clipboard.c)
footpath_posix(test_editor_clipboard)
target_link_libraries(test_editor_clipboard PRIVATE footpath-user footpath-window)
footpath_display_test(clipboard $<TARGET_FILE:test_editor_clipboard>)
